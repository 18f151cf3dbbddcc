package dev.skep.coverage.mutation;

import static java.util.stream.Collectors.toCollection;

import dev.skep.internal.hive.HiveVersion;
import dev.skep.internal.sandbox.Snapshot;
import dev.skep.internal.settings.Setting;
import dev.skep.internal.shell.TestPlan;
import dev.skep.script.Script;
import dev.skep.script.Statement;
import dev.skep.sql.internal.query.ParsedSql;
import dev.skep.sql.internal.query.QueryReader;
import dev.skep.sql.internal.query.ScriptFiles;
import dev.skep.sql.internal.query.TemplateBranch;
import dev.skep.sql.internal.query.WrittenStatements;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Runs a test as it is, and notes the mutants of all that it runs. */
final class MutantFinder extends WrittenStatements {
  private final @Nullable Duration limit;
  private final boolean stopsAfterSetUp;
  private final List<ShellHistory> shells = new ArrayList<>();
  private final Set<String> listedScripts = new HashSet<>();
  private long leasedAt;

  private ShellHistory shell = new ShellHistory();

  private MutantFinder(@Nullable Duration limit, boolean stopsAfterSetUp) {
    this.limit = limit;
    this.stopsAfterSetUp = stopsAfterSetUp;
  }

  /** Runs a test, in no more than {@code limit} if that is given. */
  static UnchangedRun run(RepeatableTest test, @Nullable Duration limit) {
    MutantFinder finder = new MutantFinder(limit, false);
    long start = System.nanoTime();
    Optional<String> failure = test.run(finder);
    Duration time = Duration.ofNanos(System.nanoTime() - start);
    // A test that has timed out may still be running on another thread.
    return failure.map(UnchangedRun::lost).orElseGet(() -> finder.found(time));
  }

  /**
   * Runs as much of a test as gives this JVM its shared set-up. Runs with a mutant leave none, and
   * it may have been another worker that ran the test unchanged.
   */
  static void runSetUp(RepeatableTest test, Duration limit) {
    Optional<String> unused = test.run(new MutantFinder(limit, true));
  }

  private UnchangedRun found(Duration time) {
    ShellHistory all = new ShellHistory();
    shells.forEach(all::add);
    Set<Mutant> mutants =
        all.used.stream()
            .flatMap(sql -> new StatementMutants(sql).all().stream())
            // A script reaches no statement of the schema, so no mistake can be planted in its
            // views.
            .filter(mutant -> all.texts.containsKey(mutant.file()))
            .collect(toCollection(HashSet::new));
    String hive = "Hive " + HiveVersion.installed().release();
    // The time sets the limit for mutants, and one that is in the set-up has to run that set-up.
    return new UnchangedRun(
        null, hive, time.plus(all.savedTime), mutants, all.texts, all.importers, all.parts);
  }

  @Override
  public void planned(TestPlan next) {
    if (!Setting.JDBC_URL.in(next.settings()::get).isEmpty()) {
      throw new IllegalStateException(
          "Mutation testing runs wrong SQL on purpose, so it refuses a real cluster. Leave out %s."
              .formatted(Setting.JDBC_URL));
    }
    super.planned(next);
  }

  @Override
  protected void leased() {
    shell = new ShellHistory();
    shells.add(shell);
    listedScripts.clear();
    leasedAt = System.nanoTime();
  }

  @Override
  public boolean startsFrom(Snapshot setUp) {
    Optional<ShellHistory> earlier = ShellHistory.before(setUp);
    stopIfOnlySettingUp(earlier.isPresent());
    earlier.ifPresent(shell::add);
    return earlier.isPresent() && super.startsFrom(setUp);
  }

  private void stopIfOnlySettingUp(boolean isSetUp) {
    if (stopsAfterSetUp && isSetUp) {
      throw new CancellationException("Only the set-up of this test was needed.");
    }
  }

  @Override
  public @Nullable Duration limit(@Nullable Duration usual) {
    return usual == null ? limit : usual;
  }

  @Override
  protected void ran(String file, Statement statement, boolean isCompiled) {
    addScript(file, statement.placeOf(0).script(), statement);
    Mutant.Start.of(statement).ifPresent(shell.statements::add);
    if (!isSettingUp()) {
      shell.parts.add(new ScriptPart(file, ParsedSql.inScript(statement), true, isCompiled));
      if (listedScripts.add(file)) {
        ScriptFiles.statementsBeside(statement, plan().emulator())
            .forEach(span -> shell.parts.add(new ScriptPart(file, span, true, false)));
      }
    }
  }

  @Override
  protected void rendered(
      String file, Statement first, Script template, List<TemplateBranch> branches) {
    addScript(file, template, first);
    for (TemplateBranch branch : isSettingUp() ? List.<TemplateBranch>of() : branches) {
      boolean isReached = branch.state() != TemplateBranch.State.SKIPPED;
      shell.parts.add(new ScriptPart(file, branch.whole(), false, isReached));
    }
  }

  private void addScript(String file, Script script, Statement statement) {
    shell.texts.put(file, script.text());
    if (!isSettingUp()) {
      shell.addImporters(file, ScriptFiles.importersOf(statement));
    }
  }

  @Override
  protected Runnable beforeUnderTest(ParsedSql sql) {
    // No set-up is shared beyond a statement that reads a table.
    stopIfOnlySettingUp(!sql.root().find("TOK_TABREF").isEmpty());
    List<ParsedSql> read = new ArrayList<>(List.of(sql));
    writtenBlocks(QueryReader.read(sql, definitions())).forEach(block -> read.add(block.sql()));
    return () -> shell.used.addAll(read);
  }

  @Override
  protected void succeeded(ParsedSql sql) {
    TableUse unused = shell.tables.of(sql.root());
  }

  @Override
  public void recorded(Snapshot snapshot) {
    super.recorded(snapshot);
    shell.keepFor(snapshot, Duration.ofNanos(System.nanoTime() - leasedAt));
  }
}
