package dev.skep.internal.setup;

import dev.skep.internal.sandbox.LocalSandbox;
import dev.skep.internal.sandbox.Snapshot;
import dev.skep.internal.settings.Setting;
import dev.skep.internal.shell.StatementListener;
import dev.skep.internal.shell.StatementRunner;
import dev.skep.internal.shell.TestPlan;
import dev.skep.script.Statement;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * Follows a test's set-up for as long as it is sure to give the same state again, and records that
 * state at the points from which other tests are likely to start.
 */
final class SetUpRecorder {
  /** Recording takes time in step with the number of tables, so small steps are not worth it. */
  private static final int MANY_STATEMENTS = 50;

  private static final Pattern REFERENCE = Pattern.compile("\\$\\{([^}]*)");

  /** The settings to which each session or each statement gives another value. */
  private static final Pattern CHANGING_VALUE =
      Pattern.compile(
          "hive\\.session\\.|hive\\.query\\.|_hive\\.|scratch|resources\\.dir|skep\\.internal");

  private final LocalSandbox sandbox;
  private final StatementRunner runner;
  private final StatementListener listener;
  private final SetUpInputs inputs;
  private final List<SetUpStep> steps;
  private final int stepsSeenBefore;
  private final RepeatableStatements repeatable;
  private final Set<String> references = new HashSet<>();
  private final Set<Path> importedFiles = new HashSet<>();
  private final Set<Path> missingFolders = new HashSet<>();
  private boolean isRepeatable = true;
  private int statements;
  private int statementsBeforeStep;
  private int recordedStatements;

  SetUpRecorder(
      LocalSandbox sandbox,
      StatementRunner runner,
      StatementListener listener,
      SetUpInputs inputs,
      List<SetUpStep> steps) {
    this.sandbox = sandbox;
    this.runner = runner;
    this.listener = listener;
    this.inputs = inputs;
    this.steps = steps;
    this.stepsSeenBefore = SharedSetUp.stepsSeenBefore(steps);
    this.repeatable = new RepeatableStatements(sandbox);
  }

  /** The session has started with the plan's settings and variables. */
  void started(TestPlan plan) {
    String site = Setting.SITE.in(plan.settings()::get);
    if (!site.isEmpty()) {
      importedFiles.add(Path.of(site));
    }
    plan.variables().values().forEach(value -> isRepeatable &= noteReferences(value));
    plan.settings()
        .forEach(
            (key, value) ->
                isRepeatable &= noteReferences(value) && repeatable.admitsSetting(key, value));
  }

  /** The test has started from an earlier state, so that state's inputs are this one's too. */
  void startedFrom(SharedSetUp earlier) {
    references.addAll(earlier.inputs().references());
    importedFiles.addAll(earlier.inputs().importedFiles().keySet());
    missingFolders.addAll(earlier.inputs().missingFolders());
    repeatable.continueAfter(earlier.hasComputedDefaults());
    statements = earlier.statements();
    recordedStatements = statements;
    // Whatever ended the earlier recording comes next.
    isRepeatable &= earlier.rest().isEmpty();
  }

  /** A step is about to run, if {@code isPlain} with no template to render. */
  void beforeStep(int index, boolean isPlain) {
    SetUpStep step = steps.get(index);
    if (!isRepeatable) {
      return;
    }
    statementsBeforeStep = statements;
    boolean admitted = isPlain;
    if (step instanceof SetUpStep.WriteFile write) {
      String target = write.resource().target();
      admitted = noteReferences(target) && repeatable.admitsLocation(sandbox.substitute(target));
    }
    if (!admitted
        || index == stepsSeenBefore
        || statements - recordedStatements >= Math.max(MANY_STATEMENTS, recordedStatements)) {
      record(index, List.of());
    }
    isRepeatable = admitted;
  }

  /**
   * A statement of a step is about to run.
   *
   * @param rest gives the step's statements from this one on, or none if this one was imported
   */
  void beforeStatement(int step, Statement statement, Supplier<List<Statement>> rest) {
    if (!isRepeatable) {
      return;
    }
    if (noteReferences(statement.text()) && repeatable.admits(runner.classify(statement))) {
      statements++;
      return;
    }
    if (statements == statementsBeforeStep) {
      record(step, List.of());
    } else {
      Optional.of(rest.get()).filter(all -> !all.isEmpty()).ifPresent(all -> record(step + 1, all));
    }
    isRepeatable = false;
  }

  /** Something has happened that a later test would not see happen, such as an ignored error. */
  void giveUp() {
    isRepeatable = false;
  }

  /**
   * Takes text whose variables are replaced before a statement runs: the path of an import, or a
   * statement of the schema as its file has it.
   */
  void noteWritten(String text) {
    isRepeatable &= noteReferences(text);
  }

  void noteImport(Path file) {
    importedFiles.add(file);
  }

  void finished() {
    if (isRepeatable) {
      record(steps.size(), List.of());
    }
  }

  /** Returns whether each variable in the text has the same value in each session. */
  private boolean noteReferences(String text) {
    List<String> found = REFERENCE.matcher(text).results().map(match -> match.group(1)).toList();
    references.addAll(found);
    return found.stream().noneMatch(name -> CHANGING_VALUE.matcher(name).find());
  }

  private void record(int stepCount, List<Statement> rest) {
    if (statements == recordedStatements || !runner.suspicions().isEmpty()) {
      return;
    }
    recordedStatements = statements;
    missingFolders.addAll(repeatable.missingFolders());
    // A UDF's jar decides the types of a view's columns, and watch mode outlives a rebuild of it.
    for (var jar : sandbox.execute(sandbox.classify("LIST JARS")).rows()) {
      Path file = Path.of(String.valueOf(jar[0]).replaceFirst("^file:/*", "/"));
      // Skep's and Hive's own copies of a jar end with the test.
      if (!file.startsWith(sandbox.folder().resolve("..").normalize())) {
        importedFiles.add(file);
      }
    }
    Snapshot snapshot;
    try {
      snapshot = sandbox.snapshot();
    } catch (IllegalStateException cannotBeRepeated) {
      return;
    }
    listener.recorded(snapshot);
    SharedSetUp.keep(
        new SharedSetUp(
            inputs.with(references, importedFiles, Set.copyOf(missingFolders)),
            List.copyOf(steps.subList(0, stepCount)),
            rest,
            statements,
            repeatable.hasComputedDefaults(),
            snapshot,
            runner.notes()));
  }
}
