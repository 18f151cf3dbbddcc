package dev.skep.hadoop.internal.log;

import java.util.stream.Stream;
import org.apache.log4j.AppenderSkeleton;
import org.apache.log4j.Category;
import org.apache.log4j.Logger;
import org.apache.log4j.spi.LoggingEvent;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.LogManager;

/** Hands Log4j 2 the warnings that Pig and parts of Hadoop give to Log4j 1 or Commons Logging. */
final class Log4j1Bridge extends AppenderSkeleton {
  private Log4j1Bridge() {}

  static void install() {
    Logger root = Logger.getRootLogger();
    // Log4j 2's own stand-in for this API needs no bridge, and the two would call each other.
    if (!isStandIn() && !root.getAllAppenders().hasMoreElements()) {
      root.setLevel(org.apache.log4j.Level.WARN);
      root.addAppender(new Log4j1Bridge());
    }
  }

  private static boolean isStandIn() {
    return Stream.of(Category.class.getDeclaredFields())
        .anyMatch(field -> field.getType().getName().startsWith("org.apache.logging.log4j."));
  }

  @Override
  protected void append(LoggingEvent event) {
    var thrown = event.getThrowableInformation();
    LogManager.getLogger(event.getLoggerName())
        .log(
            Level.toLevel(event.getLevel().toString()),
            event.getMessage(),
            thrown == null ? null : thrown.getThrowable());
  }

  @Override
  public boolean requiresLayout() {
    return false;
  }

  @Override
  public void close() {}
}
