package dev.skep.internal.shell;

import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.sandbox.Snapshot;
import dev.skep.internal.settings.Setting;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.script.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Follows the statements of one test. By default, each method changes nothing. */
public interface StatementListener {

  /** A service that decides, for each test, whether to listen to it. */
  interface Provider {
    Optional<StatementListener> listenTo(TestPlan plan);
  }

  /**
   * Returns the listener of the first provider that wants the test, or else one that does nothing.
   *
   * @throws IllegalStateException if coverage is asked for, and no provider is installed
   */
  static StatementListener of(TestPlan plan) {
    final class Installed {
      static final List<Provider> PROVIDERS =
          ServiceLoader.load(Provider.class, Provider.class.getClassLoader()).stream()
              .map(ServiceLoader.Provider::get)
              .toList();
    }
    if (Installed.PROVIDERS.isEmpty() && System.getProperty(Setting.COVERAGE.key()) != null) {
      throw new IllegalStateException(
          Setting.COVERAGE + " needs dev.skep:skep-coverage. Add it to the test dependencies.");
    }
    return Installed.PROVIDERS.stream()
        .flatMap(provider -> provider.listenTo(plan).stream())
        .findFirst()
        .orElse(new StatementListener() {});
  }

  /** Returns the test's sandbox, which {@code usual} leases. Called first. */
  default Sandbox lease(Supplier<Sandbox> usual) {
    return usual.get();
  }

  /** Returns how long the test may take, where null is as long as it likes. */
  default @Nullable Duration limit(@Nullable Duration usual) {
    return usual;
  }

  /** The setup scripts have run, so the scripts that follow are under test. */
  default void setUpEnded() {}

  /** A script has come to this statement. Returns the statement to go on with. */
  default Statement reached(Statement statement) {
    return statement;
  }

  /** Runs a statement by calling {@code hive}. It need not be one that a script has reached. */
  default Result run(Statement statement, HiveStatement classified, Supplier<Result> hive) {
    return hive.get();
  }

  /** Later tests may start from the state that this one has now. */
  default void recorded(Snapshot snapshot) {}

  /** The test is over, whatever its verdict, and its sandbox is closed. */
  default void ended() {}
}
