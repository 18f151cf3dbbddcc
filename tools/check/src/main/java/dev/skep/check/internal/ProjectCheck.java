package dev.skep.check.internal;

import static java.util.Objects.requireNonNull;

import com.klarna.hiverunner.HiveShell;
import dev.skep.internal.sandbox.LocalSandbox;
import dev.skep.internal.sandbox.Result;
import dev.skep.internal.schema.ObjectNames.Name;
import dev.skep.internal.settings.Setting;
import dev.skep.internal.shell.StatementListener;
import dev.skep.internal.shell.TestSession;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.script.Failure;
import dev.skep.script.Place;
import dev.skep.script.Script;
import dev.skep.script.ScriptException;
import dev.skep.script.Statement;
import dev.skep.yaml.internal.format.Project;
import dev.skep.yaml.internal.format.YamlTest;
import dev.skep.yaml.internal.run.RunObserver;
import dev.skep.yaml.internal.run.TestRun;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks files of one project on this JVM's Hive. */
public final class ProjectCheck {

  /**
   * What the command line adds to a project.
   *
   * @param shells gives builders with its variables and settings
   * @param jobLimit how long a shell job may take, or zero for no limit
   */
  public record Options(Supplier<HiveShell.Builder> shells, List<Path> jars, Duration jobLimit) {}

  private final Project project;
  private final Set<Path> wanted;
  private final Options options;
  private final UnitOrder order = new UnitOrder();
  private final Map<Unit, UnitFindings> results = new LinkedHashMap<>();
  private final Map<Script, Finding> unreadSchema = new LinkedHashMap<>();
  private UnitFindings setUp = new UnitFindings();
  private @Nullable Checker checker;

  private ProjectCheck(Project project, Set<Path> wanted, Options options) {
    this.project = project;
    this.wanted = wanted;
    this.options = options;
  }

  /**
   * Checks some scripts, jobs and schema files. The scripts that create their tables are compiled
   * too, and are not reported on.
   *
   * @param wanted absolute paths
   * @param others the further scripts that may create such tables
   */
  public static CheckResult run(
      Project project, Set<Path> wanted, List<Path> others, Options options) {
    List<Unit> units = new ArrayList<>();
    Set<Path> jobFiles = Set.copyOf(project.jobs().stream().map(job -> job.script()).toList());
    Stream.concat(others.stream(), wanted.stream())
        .distinct()
        .filter(file -> !project.isSchema(file) && !jobFiles.contains(file))
        .sorted()
        .forEach(file -> units.add(new Unit(file, null)));
    project.jobs().forEach(job -> units.add(new Unit(job.script(), job)));
    return new ProjectCheck(project, wanted, options).check(units);
  }

  private CheckResult check(List<Unit> units) {
    learnOrder(units);
    observe(new Compiling(), this::compile);

    Report report = new Report(project);
    report.add(setUp, wanted::contains, true);
    results.forEach(
        (unit, found) ->
            report.add(
                found, file -> wanted.contains(unit.file()) || wanted.contains(file), false));
    return report.result(List.copyOf(wanted));
  }

  /** A file of the schema that cannot be split into statements ends a run, so it is left out. */
  private void learnOrder(List<Unit> units) {
    while (true) {
      try {
        observe(order, run -> order.learn(units, unit -> unit.run(run, options.jobLimit())));
        return;
      } catch (ScriptException e) {
        Script unread = schemaScriptAt(e.failure().place()).orElseThrow(() -> e);
        unreadSchema.put(unread, Obstacles.finding(e.failure(), new Place(unread, 0)));
      }
    }
  }

  private Optional<Script> schemaScriptAt(@Nullable Place place) {
    if (place == null) {
      return Optional.empty();
    }
    Statement importer = place.script().importedBy();
    return importer != null
        ? schemaScriptAt(importer.placeOf(0))
        : schema().stream().filter(one -> one.name().equals(place.script().name())).findFirst();
  }

  private List<Script> schema() {
    return project.schema().stream().filter(script -> !unreadSchema.containsKey(script)).toList();
  }

  private void observe(StatementListener listener, Consumer<TestRun> work) {
    YamlTest test = project.testOf("skep check", List.of()).withSchema(schema());
    if (!Setting.JDBC_URL.in(test.settings()::get).isBlank()) {
      throw new IllegalArgumentException(
          "%s: skep check runs on no cluster. Take %s out of the project's settings."
              .formatted(test.place(), Setting.JDBC_URL));
    }
    HiveShell.Builder shell =
        options
            .shells()
            .get()
            .setting(Setting.JDBC_URL.key(), "")
            .listener(listener)
            .onFileRead(order::noteRead);
    AtomicBoolean isDone = new AtomicBoolean();
    RunObserver observer =
        new RunObserver() {
          @Override
          public void started(TestRun run) {
            ((LocalSandbox) run.session().sandbox()).startNewSessionsFromHere();
            work.accept(run);
            isDone.set(true);
          }
        };
    try {
      // Rows for tests are of no use to the compiler.
      TestRun.observe(
          test.with(test.setup(), List.of(), List.of()), shell, options.jars(), List.of(observer));
    } catch (IllegalArgumentException e) {
      // At its end a test must have defined each of its mocks. A check may leave out their scripts.
      if (!isDone.get()) {
        throw e;
      }
    }
  }

  /** Scripts that need each other's tables are tried again for as long as fewer statements fail. */
  private void compile(TestRun run) {
    Checker current = requireNonNull(checker);
    setUp = current.endSetUp();
    setUp.findings().addAll(unreadSchema.values());
    List<Unit> next = order.orderFor(wanted::contains);
    boolean hasCycle = order.hasCycle(next);
    long failures = Long.MAX_VALUE;
    while (!next.isEmpty()) {
      next.forEach(
          unit -> results.put(unit, current.endUnit(unit, unit.run(run, options.jobLimit()))));
      long before = failures;
      failures = results.values().stream().mapToLong(UnitFindings::failures).sum();
      next =
          hasCycle && failures < before
              ? next.stream()
                  .filter(unit -> requireNonNull(results.get(unit)).failures() > 0)
                  .toList()
              : List.of();
    }
  }

  private final class Compiling implements StatementListener {
    @Override
    public void started(TestSession session) {
      Map<Name, Finding> missing = new HashMap<>(order.unparsedInSchema());
      unreadSchema.forEach(
          (script, finding) ->
              WrittenNames.definedIn(script.text(), "default")
                  .forEach(name -> missing.put(name, finding)));
      checker = new Checker(session, project, missing);
    }

    @Override
    public Result run(Statement statement, HiveStatement classified, Supplier<Result> hive) {
      return requireNonNull(checker).run(statement, classified, hive);
    }

    @Override
    public boolean goesOnAfter(Statement statement, Failure failure) {
      requireNonNull(checker).failed(statement, failure);
      return true;
    }
  }
}
