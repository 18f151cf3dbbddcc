package dev.skep.internal.engine.session;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Marker;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.config.DefaultConfiguration;
import org.apache.logging.log4j.core.filter.AbstractFilter;
import org.jspecify.annotations.Nullable;

/**
 * Overhears the arguments on which a simple UDF has failed. Hive 4 tells them only to its log, at
 * the level TRACE. A filter sees that line without the cost of turning the level on.
 */
final class FunctionArguments extends AbstractFilter {
  private static final FunctionArguments FILTER = install();

  private final AtomicReference<@Nullable String> last = new AtomicReference<>();

  private static FunctionArguments install() {
    FunctionArguments filter = new FunctionArguments();
    // A configuration of the user's own stays as it is.
    if (LogManager.getContext(false) instanceof LoggerContext context
        && context.getConfiguration() instanceof DefaultConfiguration configuration) {
      configuration.addFilter(filter);
    }
    return filter;
  }

  /** Returns Hive's line about the last failure since the previous call. */
  static Optional<String> take() {
    return Optional.ofNullable(FILTER.last.getAndSet(null));
  }

  @Override
  public Result filter(
      Logger logger,
      Level level,
      @Nullable Marker marker,
      @Nullable String line,
      Object... parameters) {
    if (level.equals(Level.TRACE) && line != null && line.startsWith("Unable to execute method ")) {
      last.set(line);
    }
    return Result.NEUTRAL;
  }
}
