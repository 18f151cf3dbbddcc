package dev.skep.coverage.mutation;

import static java.util.stream.Collectors.toCollection;

import dev.skep.internal.hive.HiveVersion;
import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.sandbox.Snapshot;
import dev.skep.internal.sandbox.StatementException;
import dev.skep.internal.settings.Setting;
import dev.skep.internal.shell.TestPlan;
import dev.skep.script.Failure;
import dev.skep.script.Script;
import dev.skep.script.Statement;
import dev.skep.sql.internal.query.Definitions;
import dev.skep.sql.internal.query.ParsedSql;
import dev.skep.sql.internal.query.QueryReader;
import dev.skep.sql.internal.query.ScriptFiles;
import dev.skep.sql.internal.query.TemplateBranch;
import dev.skep.sql.internal.query.WrittenStatements;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs a test as it is, and notes the mutants of all that it runs. */
final class MutantFinder extends WrittenStatements {
  private final @Nullable Duration limit;
  private final Set<ParsedSql> used = new HashSet<>();
  private final Map<String, String> texts = new HashMap<>();
  private final Map<String, Set<String>> importers = new HashMap<>();
  private final Set<ScriptPart> parts = new HashSet<>();
  private final Set<String> listedScripts = new HashSet<>();

  /** What the test's earlier shells have left to later ones. */
  private final Map<Snapshot, Definitions> fixtures = new HashMap<>();

  @SuppressWarnings("NullAway.Init") // The plan and the lease come first, and set these.
  private TestPlan plan;

  @SuppressWarnings("NullAway.Init")
  private Definitions definitions;

  MutantFinder(@Nullable Duration limit) {
    this.limit = limit;
  }

  UnchangedRun run(RepeatableTest test) {
    long start = System.nanoTime();
    Optional<String> failure = test.run(this);
    Duration time = Duration.ofNanos(System.nanoTime() - start);
    // A test that has timed out may still be running on another thread.
    if (failure.isPresent()) {
      return UnchangedRun.lost(failure.get());
    }
    Set<Mutant> mutants =
        used.stream()
            .flatMap(sql -> Mutant.allOf(sql).stream())
            .collect(toCollection(HashSet::new));
    // A script reaches no statement of the schema, so no mistake can be planted in its views.
    mutants.removeIf(mutant -> !texts.containsKey(mutant.file()));
    String hive = "Hive " + HiveVersion.installed().release();
    return new UnchangedRun(null, hive, time, mutants, texts, importers, parts);
  }

  @Override
  public void planned(TestPlan next) {
    if (!Setting.JDBC_URL.in(next.settings()::get).isEmpty()) {
      throw new IllegalStateException(
          "Mutation testing runs wrong SQL on purpose, so it refuses a real cluster. Leave out %s."
              .formatted(Setting.JDBC_URL));
    }
    plan = next;
  }

  @Override
  protected void leased(Sandbox sandbox) {
    definitions = Definitions.of(sandbox);
    Optional.ofNullable(plan.origin()).map(fixtures::get).ifPresent(definitions::inherit);
  }

  @Override
  public @Nullable Duration limit(@Nullable Duration usual) {
    return usual == null ? limit : usual;
  }

  @Override
  protected void ran(String file, Statement statement, boolean isCompiled) {
    addScript(file, statement.placeOf(0).script(), statement);
    if (!isSettingUp()) {
      parts.add(new ScriptPart(file, ParsedSql.inScript(statement), true, isCompiled));
      if (listedScripts.add(file)) {
        ScriptFiles.statementsBeside(statement, plan.emulator())
            .forEach(span -> parts.add(new ScriptPart(file, span, true, false)));
      }
    }
  }

  @Override
  protected void rendered(
      String file, Statement first, Script template, List<TemplateBranch> branches) {
    addScript(file, template, first);
    for (TemplateBranch branch : isSettingUp() ? List.<TemplateBranch>of() : branches) {
      boolean isReached = branch.state() != TemplateBranch.State.SKIPPED;
      parts.add(new ScriptPart(file, branch.whole(), false, isReached));
    }
  }

  private void addScript(String file, Script script, Statement statement) {
    texts.put(file, script.text());
    if (!isSettingUp()) {
      importers
          .computeIfAbsent(file, any -> new HashSet<>())
          .addAll(ScriptFiles.importersOf(statement));
    }
  }

  @Override
  protected Result runUnderTest(ParsedSql sql, Supplier<Result> hive) {
    List<ParsedSql> read = new ArrayList<>(List.of(sql));
    writtenBlocks(QueryReader.read(sql, definitions)).forEach(block -> read.add(block.sql()));
    try {
      return hive.get();
    } catch (StatementException e) {
      // A test that expects Hive to refuse the statement can tell nothing of its logic.
      if (e.phase() != Failure.Phase.RUNNING) {
        read.clear();
      }
      throw e;
    } finally {
      used.addAll(read);
    }
  }

  @Override
  protected void succeeded(ParsedSql sql) {
    definitions.add(sql);
  }

  @Override
  public void recorded(Snapshot snapshot) {
    fixtures.put(snapshot, definitions);
  }
}
