package dev.skep.internal.shell;

import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.sandbox.Snapshot;
import dev.skep.internal.settings.Setting;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.script.Failure;
import dev.skep.script.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** All the listeners of one test. The first one sees a statement first, and its result last. */
public final class Listeners implements StatementListener {
  private static final List<Provider> PROVIDERS =
      ServiceLoader.load(Provider.class, Provider.class.getClassLoader()).stream()
          .map(ServiceLoader.Provider::get)
          .toList();

  private final List<StatementListener> all;

  /**
   * Takes the listeners that were given to the builder, and then those of the services.
   *
   * @throws IllegalStateException if a setting asks for a module that is not installed
   */
  public Listeners(TestPlan plan) {
    if (System.getProperty(Setting.COVERAGE.key()) != null) {
      require("coverage", Setting.COVERAGE);
    }
    if (Setting.VARY.isOnIn(plan.settings()::get)) {
      require("vary", Setting.VARY);
    }
    all = new ArrayList<>(plan.listeners());
    if (all.stream().noneMatch(Rerun.Listener.class::isInstance)) {
      PROVIDERS.forEach(provider -> provider.listenTo(plan).ifPresent(all::add));
    }
    all.forEach(listener -> listener.planned(plan));
  }

  private static void require(String module, Setting setting) {
    String prefix = "dev.skep." + module + ".";
    if (PROVIDERS.stream().noneMatch(one -> one.getClass().getName().startsWith(prefix))) {
      throw new IllegalStateException(
          "%s needs dev.skep:skep-%s. Add it to the test dependencies.".formatted(setting, module));
    }
  }

  @Override
  public Sandbox lease(Supplier<Sandbox> usual) {
    return nested(0, StatementListener::lease, usual);
  }

  @Override
  public @Nullable Duration limit(@Nullable Duration usual) {
    Duration limit = usual;
    for (StatementListener listener : all) {
      limit = listener.limit(limit);
    }
    return limit;
  }

  @Override
  public void started(TestSession session) {
    all.forEach(listener -> listener.started(session));
  }

  @Override
  public void setUpEnded() {
    all.forEach(StatementListener::setUpEnded);
  }

  @Override
  public Statement reached(Statement statement) {
    Statement changed = statement;
    for (StatementListener listener : all) {
      changed = listener.reached(changed);
    }
    return changed;
  }

  @Override
  public Result run(Statement statement, HiveStatement classified, Supplier<Result> hive) {
    return nested(0, (listener, rest) -> listener.run(statement, classified, rest), hive);
  }

  @Override
  public boolean goesOnAfter(Statement statement, Failure failure) {
    return all.stream().anyMatch(listener -> listener.goesOnAfter(statement, failure));
  }

  @Override
  public boolean sharesSetUp() {
    return all.stream().allMatch(StatementListener::sharesSetUp);
  }

  @Override
  public boolean recordsSetUp() {
    return all.stream().allMatch(StatementListener::recordsSetUp);
  }

  @Override
  public boolean startsFrom(Snapshot setUp) {
    return all.stream().allMatch(listener -> listener.startsFrom(setUp));
  }

  @Override
  public void recorded(Snapshot snapshot) {
    all.forEach(listener -> listener.recorded(snapshot));
  }

  @Override
  public void ended() {
    all.forEach(StatementListener::ended);
  }

  @Override
  public void passed(Rerun test) {
    all.forEach(listener -> listener.passed(test));
  }

  /** Calls each listener with a supplier that calls the next one, and finally {@code innermost}. */
  private <T> T nested(
      int index, BiFunction<StatementListener, Supplier<T>, T> call, Supplier<T> innermost) {
    return index == all.size()
        ? innermost.get()
        : call.apply(all.get(index), () -> nested(index + 1, call, innermost));
  }
}
