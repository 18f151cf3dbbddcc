package dev.skep.hadoop.internal.log;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxy;
import ch.qos.logback.core.UnsynchronizedAppenderBase;
import ch.qos.logback.core.joran.util.ConfigurationWatchListUtil;
import java.util.function.Consumer;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.impl.Log4jLogEvent;
import org.apache.logging.log4j.message.SimpleMessage;
import org.slf4j.LoggerFactory;

/** Listens to the user's Logback. This class loads only if SLF4J uses that. */
final class LogbackBackEnd extends UnsynchronizedAppenderBase<ILoggingEvent> {
  private static final String NAME = "skep";

  private final Consumer<LogEvent> listener;

  private LogbackBackEnd(Consumer<LogEvent> listener) {
    this.listener = listener;
    setName(NAME);
  }

  /**
   * With no configuration file, Logback prints everything, so the engines' loggers are taken off
   * the console. Call this for each test, because frameworks such as Spring reset Logback.
   */
  static void attach(Consumer<LogEvent> listener, boolean verbose) {
    LoggerContext context = (LoggerContext) LoggerFactory.getILoggerFactory();
    boolean configured = ConfigurationWatchListUtil.getMainWatchURL(context) != null;
    for (String name : EngineLoggers.NAMES) {
      Logger logger = context.getLogger(name);
      if (logger.getAppender(NAME) == null) {
        LogbackBackEnd appender = new LogbackBackEnd(listener);
        appender.setContext(context);
        appender.start();
        logger.addAppender(appender);
      }
      if (!configured) {
        logger.setAdditive(false);
        logger.setLevel(verbose ? Level.INFO : Level.WARN);
      }
    }
    if (!configured) {
      EngineLoggers.NOISY.forEach(name -> context.getLogger(name).setLevel(Level.ERROR));
    }
  }

  @Override
  protected void append(ILoggingEvent event) {
    listener.accept(
        Log4jLogEvent.newBuilder()
            .setLoggerName(event.getLoggerName())
            .setLevel(org.apache.logging.log4j.Level.toLevel(event.getLevel().toString()))
            .setMessage(new SimpleMessage(event.getFormattedMessage()))
            .setThrown(
                event.getThrowableProxy() instanceof ThrowableProxy thrown
                    ? thrown.getThrowable()
                    : null)
            .build());
  }
}
