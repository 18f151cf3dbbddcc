package dev.skep.yaml.internal.run;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.klarna.hiverunner.HiveShell;
import dev.skep.internal.hive.HiveVersion;
import dev.skep.internal.shell.ShellInternals;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.sql.IgnoredSetting;
import dev.skep.script.Hint.Audience;
import dev.skep.script.HiveReason;
import dev.skep.script.Script;
import dev.skep.script.ScriptException;
import dev.skep.script.Statement;
import dev.skep.table.Table;
import dev.skep.table.internal.compare.Difference;
import dev.skep.table.internal.compare.Expectation;
import dev.skep.yaml.internal.format.BadFileException;
import dev.skep.yaml.internal.format.Check;
import dev.skep.yaml.internal.format.YamlTest;
import dev.skep.yaml.internal.format.YamlTest.ExpectedError;
import java.nio.file.Path;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.opentest4j.AssertionFailedError;

/** One run of a YAML test. The command and the JUnit engine both go through it. */
public final class TestRun {

  private final YamlTest test;
  private final HiveShell shell;
  private final GivenRows given;
  private final Ctes ctes;
  private final HiddenTables hidden;
  private final IdentityHashMap<Check, Expectation> expectations = new IdentityHashMap<>();
  private int statements;
  private @Nullable Table result;
  private @Nullable ScriptException refusal;

  private TestRun(YamlTest test, HiveShell shell) {
    this.test = test;
    this.shell = shell;
    this.given = new GivenRows(shell, test.given());
    this.hidden = new HiddenTables(shell);
    this.ctes = new Ctes(shell, test.checks());
  }

  /**
   * Runs a test in a sandbox of its own.
   *
   * @param shell holds the defaults that the test may override
   * @param jars are added to the test's own
   * @throws AssertionError if the scripts ran, but did not do what was expected
   */
  public static void run(YamlTest test, HiveShell.Builder shell, List<Path> jars) {
    Optional.ofNullable(test.hive()).ifPresent(hive -> require(hive, test));
    configure(test, shell, jars);
    test.setup().forEach(shell::setupScript);
    test.files().forEach(shell::resource);
    shell.run(started -> new TestRun(test, started).run());
  }

  /** Gives a shell all that a test says of it, but for the scripts, files and rows. */
  static void configure(YamlTest test, HiveShell.Builder shell, List<Path> jars) {
    shell.name("'" + test.name() + "' (" + test.place() + ")").cwd(test.cwd());
    Optional.ofNullable(test.emulator()).ifPresent(shell::emulator);
    Jars.add(Stream.concat(jars.stream(), test.jars().stream()).toList(), shell);
    test.settings().forEach(shell::setting);
    test.variables().texts().forEach(shell::variable);
    test.variables().values().forEach(shell::templateValue);
  }

  private static void require(HiveVersion hive, YamlTest test) {
    try {
      hive.requireInstalled();
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "%s: the test has 'hive: %s', but %s".formatted(test.place(), hive, e.getMessage()), e);
    }
  }

  /**
   * Fixes the variables of expected rows before the scripts can change them, if they are set by
   * now.
   */
  private void expectEarly(Check check) {
    try {
      var unused = expectation(check);
    } catch (BadFileException e) {
      // A script may set the variable. If none does, this comes again after the run.
    }
  }

  private Expectation expectation(Check check) {
    return expectations.computeIfAbsent(
        check, unread -> unread.expectation(((ShellInternals) shell)::resolveInData));
  }

  private void run() {
    test.settings().forEach(this::requireEffect);
    test.checks().forEach(this::expectEarly);
    try {
      test.run().forEach(this::run);
    } catch (ScriptException e) {
      given.requireWritten("\nThe script then failed:\n" + describe(e));
      if (test.error() == null || !e.equals(refusal)) {
        throw e;
      }
    }
    given.requireWritten("");
    Optional.ofNullable(test.error()).ifPresent(this::checkError);
    checkRows();
  }

  private void requireEffect(String key, String value) {
    Optional<String> fault = IgnoredSetting.explain(key, value);
    if (fault.isPresent()) {
      throw new IllegalArgumentException(test.place() + ": in 'settings', " + fault.get());
    }
  }

  private void run(Script script) {
    int before = statements;
    shell.forEachStatement(script, this::run);
    if (statements == before) {
      throw new IllegalArgumentException(
          "%s: the script %s holds no statement".formatted(test.place(), script.name()));
    }
  }

  private void run(Statement statement) {
    statements++;
    HiveStatement classified = ((ShellInternals) shell).classify(statement);
    if (classified instanceof HiveStatement.Sql sql) {
      ctes.fetchFrom(statement, sql);
      hidden.note(statement, sql);
    }
    try {
      Table table = shell.query(statement);
      if (isResult(classified, table)) {
        result = table;
      }
    } catch (ScriptException e) {
      // A missing import or an unset variable is a fault of the test, not an error to expect.
      refusal = e.failure().reason() == null ? null : e;
      throw e;
    }
    given.retryAfter(classified);
  }

  /**
   * A command such as {@code dfs -mkdir} has a column for its output, even if it prints nothing.
   */
  public static boolean isResult(HiveStatement statement, Table table) {
    return !(statement instanceof HiveStatement.Command ? table.rows() : table.columns()).isEmpty();
  }

  private void checkError(ExpectedError expected) {
    String wanted = "%s: expected an error with '%s'".formatted(expected.place(), expected.text());
    if (refusal == null) {
      throw new AssertionFailedError(wanted + ", but the script succeeded");
    }
    HiveReason reason = requireNonNull(refusal.failure().reason());
    if (!reason.says(expected.text())) {
      String why = ", but got another:\n";
      if (reason.has(expected.text())) {
        why = ", but Hive only quotes that from the script:\n";
      } else if (reason.text().contains(expected.text())) {
        why = ", but that begins or ends inside one of Hive's words. Write the whole word:\n";
      }
      throw new AssertionFailedError(wanted + why + describe(refusal), refusal.getCause());
    }
  }

  private static String describe(ScriptException failure) {
    return failure.failure().describe(Audience.YAML_OR_COMMAND);
  }

  private void checkRows() {
    List<Difference> differences =
        test.checks().stream().flatMap(check -> compare(check).stream()).toList();
    if (!differences.isEmpty()) {
      throw new AssertionFailedError(
          join(differences, Difference::message),
          join(differences, Difference::expected),
          join(differences, Difference::actual));
    }
  }

  private Optional<Difference> compare(Check check) {
    Table actual = rowsOf(check);
    String name = check.place() + ": " + actual.name().orElseThrow();
    return expectation(check).difference(name, actual.columns(), actual.rows());
  }

  private Table rowsOf(Check check) {
    if (check.subject() instanceof Check.OfTable table) {
      hidden.requireVisible(table.name(), check.place());
      return new Tables(shell).content(table.name(), check.place()).named(table.name());
    }
    if (check.subject() instanceof Check.OfQuery query) {
      return new Tables(shell).query(query.query()).named("the query");
    }
    if (check.subject() instanceof Check.OfCte cte) {
      return ctes.rows(cte.name(), check.place()).named("CTE " + cte.name());
    }
    if (result == null) {
      throw new IllegalArgumentException(
          check.place()
              + ": no statement under 'run' returns rows; name a 'table', 'query' or 'cte'");
    }
    return result.named("the script's result");
  }

  private static String join(List<Difference> differences, Function<Difference, String> part) {
    return differences.stream().map(part).collect(joining("\n\n"));
  }
}
