package dev.skep.yaml.internal.run;

import com.klarna.hiverunner.HiveShell;
import dev.skep.internal.settings.Setting;
import dev.skep.script.ScriptException;
import dev.skep.yaml.internal.format.Check;
import dev.skep.yaml.internal.format.Step;
import dev.skep.yaml.internal.format.YamlTest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.opentest4j.AssertionFailedError;

/** Applies a test's {@code knownFailure}, for the command and for the JUnit engine. */
public final class KnownFailures {
  /** A variable, a template or an import, through which a script can use any name. */
  private static final Pattern HIDES_NAMES =
      Pattern.compile("(?im)\\$\\{|\\{[{%]|(?:^|;)\\h*+(?:source\\s|!)");

  private KnownFailures() {}

  /**
   * Runs a test as {@link TestRun#run} does. A mistake in the test itself, such as an unknown table
   * under {@code given}, is not taken for the known failure. But if the scripts stop at an error,
   * most mistakes under {@code expect} cannot be seen.
   *
   * @return the failure, if the test is known to fail and did
   * @throws AssertionError if the test is known to fail, and passed
   */
  public static Optional<Throwable> run(
      YamlTest test, HiveShell.Builder shell, List<Path> jars, List<RunObserver> observers) {
    List<TestRun> runs = new ArrayList<>();
    List<RunObserver> all = new ArrayList<>(observers);
    all.add(
        new RunObserver() {
          @Override
          public void started(TestRun run) {
            runs.add(run);
          }
        });
    if (test.knownFailure() != null) {
      all.add(new MistakeFinder());
    }
    try {
      TestRun.run(test, shell, jars, all.toArray(RunObserver[]::new));
    } catch (AssertionError | ScriptException e) {
      boolean isOfScripts =
          e instanceof AssertionError || runs.stream().anyMatch(run -> run.hasFailedWith(e));
      if (test.knownFailure() != null && isOfScripts) {
        return Optional.of(e);
      }
      throw e;
    }
    if (test.knownFailure() != null) {
      throw new AssertionFailedError(
          "%s: the test passes, but is marked as a known failure: %s\nIf that bug is fixed, remove 'knownFailure'."
              .formatted(test.place(), test.knownFailure()));
    }
    return Optional.empty();
  }

  /**
   * Throws for a mistake in the test, before a failure of the scripts can end the run and hide it.
   */
  private static final class MistakeFinder extends Expectations {
    @Override
    public void stopped(TestRun run, ScriptException failure) {
      if (run.hasFailedWith(failure)) {
        requireSubjects(run);
      }
    }

    @Override
    public void finished(TestRun run) {
      YamlTest test = run.test();
      int exitCode = test.output() == null ? 0 : test.output().exitCode();
      if (run.refusal().isPresent()
          || run.jobs().stream()
              .anyMatch(job -> job.exitCode() != 0 && job.exitCode() != exitCode)) {
        // The scripts may have stopped before they made what the test names.
        requireSubjects(run);
        return;
      }
      for (Check check : test.checks()) {
        var unused = difference(check, run);
      }
      // The shell looks at the mocks only of a test that passes.
      Optional.ofNullable(test.settings().get(Setting.MOCK.key()))
          .ifPresent(run.session().scripts().runner()::requireMocksDefined);
    }
  }

  /** Looks up the checked tables and CTEs that the rest of the scripts could not have made. */
  private static void requireSubjects(TestRun run) {
    for (Check check : run.test().checks()) {
      String name =
          check.subject() instanceof Check.OfTable table
              ? table.name()
              : check.subject() instanceof Check.OfCte cte ? cte.name() : null;
      if (name != null && run.test().steps().stream().noneMatch(step -> mayDefine(step, name))) {
        var unused = run.rowsOf(check);
      }
    }
  }

  private static boolean mayDefine(Step step, String name) {
    String bare = name.replaceAll(".*\\.|`|@\\d+$", "");
    return !(step instanceof Step.Sql sql)
        || name.contains("${")
        || HIDES_NAMES.matcher(sql.script().text()).find()
        || Pattern.compile("(?iu)(?<!\\w)" + Pattern.quote(bare) + "(?!\\w)")
            .matcher(sql.script().text())
            .find();
  }
}
