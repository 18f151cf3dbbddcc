package dev.skep.hadoop.internal.log;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.appender.AbstractAppender;
import org.apache.logging.log4j.core.config.Configuration;
import org.apache.logging.log4j.core.config.DefaultConfiguration;
import org.apache.logging.log4j.core.config.LoggerConfig;
import org.apache.logging.log4j.core.config.Property;
import org.apache.logging.log4j.core.selector.BasicContextSelector;
import org.apache.logging.log4j.util.PropertiesUtil;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The log of Hadoop, Hive and Pig. A user's Log4j or Logback configuration stays as it is, levels
 * included; without one, nothing reaches the console.
 */
public final class EngineLog {
  private static final String CONTEXT_SELECTOR = "log4j2.contextSelector";

  /** The JDK holds its loggers, and so their settings, only weakly. */
  private static final List<java.util.logging.Logger> jdkLoggers = new ArrayList<>();

  private static final List<Capture> captures = new CopyOnWriteArrayList<>();
  private static boolean installed;

  /** Null if the levels are the user's. */
  private static @Nullable LoggerContext ownContext;

  private EngineLog() {}

  /** Sets logging up. Call it before the engines' classes load; later calls do nothing. */
  public static synchronized void install() {
    if (installed) {
      return;
    }
    installed = true;
    // Log4j's default walks the stack for each logger, which Hive asks for in constructors, to tell
    // class loaders apart. An added jar should log like the rest.
    if (PropertiesUtil.getProperties().getStringProperty(CONTEXT_SELECTOR) == null) {
      System.setProperty(CONTEXT_SELECTOR, BasicContextSelector.class.getName());
    }
    // Another context means that the user sends Log4j's API to another back end.
    if (LogManager.getContext(false) instanceof LoggerContext context) {
      Configuration configuration = context.getConfiguration();
      if (configuration instanceof DefaultConfiguration) {
        silence(configuration);
        ownContext = context;
      }
      CapturingAppender appender = new CapturingAppender();
      appender.start();
      configuration.getRootLogger().addAppender(appender, Level.INFO, null);
      context.updateLoggers();
    }
    for (Runnable bridge :
        List.<Runnable>of(Slf4jFallback::installIfNeeded, Log4j1Bridge::install)) {
      try {
        bridge.run();
      } catch (LinkageError ignored) {
        // The user has taken out Skep's bridge, or put another in its place.
      }
    }
    silenceSimpleLogger();
    silenceJdkLogging();
    setLevel();
  }

  /** Collects warnings and errors, and if {@code verbose} also INFO, until it is closed. */
  public static synchronized Capture capture(boolean verbose) {
    install();
    Capture capture = new Capture(verbose ? Level.INFO : Level.WARN);
    captures.add(capture);
    setLevel();
    return capture;
  }

  private static synchronized void release(Capture capture) {
    captures.remove(capture);
    setLevel();
  }

  private static void silence(Configuration configuration) {
    LoggerConfig root = configuration.getRootLogger();
    root.getAppenders().keySet().forEach(root::removeAppender);
    EngineLoggers.NOISY.forEach(
        name -> configuration.addLogger(name, new LoggerConfig(name, Level.ERROR, true)));
  }

  private static void silenceJdkLogging() {
    if (System.getProperty("java.util.logging.config.file") == null
        && System.getProperty("java.util.logging.config.class") == null) {
      EngineLoggers.NAMES.forEach(name -> jdkLoggers.add(java.util.logging.Logger.getLogger(name)));
      jdkLoggers.forEach(logger -> logger.setUseParentHandlers(false));
    }
  }

  /** SLF4J's own simple back end prints INFO and above, and reads its levels from here. */
  private static void silenceSimpleLogger() {
    String prefix = "org.slf4j.simpleLogger.";
    if (backEnd().endsWith(".SimpleLoggerFactory")
        && System.getProperty(prefix + "defaultLogLevel") == null
        && EngineLog.class.getResource("/simplelogger.properties") == null) {
      EngineLoggers.NAMES.forEach(
          name -> System.getProperties().putIfAbsent(prefix + "log." + name, "off"));
    }
  }

  private static String backEnd() {
    return LoggerFactory.getILoggerFactory().getClass().getName();
  }

  private static void record(LogEvent event) {
    for (Capture capture : captures) {
      if (capture.wants(event.getLevel())) {
        capture.add(event);
      }
    }
  }

  private static void setLevel() {
    boolean verbose = captures.stream().anyMatch(capture -> capture.wants(Level.INFO));
    if (backEnd().startsWith("ch.qos.logback.")) {
      LogbackBackEnd.attach(EngineLog::record, verbose);
    }
    if (ownContext == null) {
      return;
    }
    Level level = verbose ? Level.INFO : Level.WARN;
    LoggerConfig root = ownContext.getConfiguration().getRootLogger();
    if (!level.equals(root.getLevel())) {
      root.setLevel(level);
      ownContext.updateLoggers();
    }
  }

  /** What all threads log while it is open. It keeps the end of a long log. */
  public static final class Capture implements AutoCloseable {
    private final Level level;
    private final LogTail tail = new LogTail();
    private final Map<String, Consumer<Throwable>> watchers = new ConcurrentHashMap<>();

    private Capture(Level level) {
      this.level = level;
    }

    /** Tells {@code watcher} each exception that the class of the given name logs. */
    public void watch(String logger, Consumer<Throwable> watcher) {
      watchers.put(logger, watcher);
    }

    /** Returns the log so far, also after closing. It is empty if nothing was logged. */
    public String text() {
      return tail.text();
    }

    @Override
    public void close() {
      release(this);
    }

    private void add(LogEvent event) {
      tail.add(event);
      Consumer<Throwable> watcher = watchers.get(event.getLoggerName());
      if (watcher != null && event.getThrown() != null) {
        watcher.accept(event.getThrown());
      }
    }

    private boolean wants(Level eventLevel) {
      return eventLevel.isMoreSpecificThan(level);
    }
  }

  private static final class CapturingAppender extends AbstractAppender {
    CapturingAppender() {
      super("skep", null, null, true, Property.EMPTY_ARRAY);
    }

    @Override
    public void append(LogEvent event) {
      record(event);
    }
  }
}
