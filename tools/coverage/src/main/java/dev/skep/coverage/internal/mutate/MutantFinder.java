package dev.skep.coverage.internal.mutate;

import dev.skep.coverage.internal.mutate.ScriptPart.Kind;
import dev.skep.sql.internal.query.Definitions;
import dev.skep.sql.internal.query.ParsedSql;
import dev.skep.sql.internal.query.QueryReader;
import dev.skep.sql.internal.query.ScriptFiles;
import dev.skep.sql.internal.query.TemplateBranch;
import dev.skep.sql.internal.query.TemplateBranch.State;
import dev.skep.sql.internal.query.WrittenStatements;
import dev.skep.sql.internal.text.TextRange;
import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.sandbox.Snapshot;
import dev.skep.internal.sandbox.StatementException;
import dev.skep.internal.shell.TestPlan;
import dev.skep.script.Failure;
import dev.skep.script.Script;
import dev.skep.script.Statement;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Notes the mutants of all that one shell of a test runs. */
final class MutantFinder extends WrittenStatements {
  private final TestPlan plan;
  private final @Nullable Duration limit;

  private final Map<Snapshot, Definitions> fixtures;
  private final FirstRun seen;
  private final Set<String> listedScripts = new HashSet<>();

  @SuppressWarnings("NullAway.Init") // The lease comes first, and sets it.
  private Definitions definitions;

  /**
   * Prepares to listen.
   *
   * @param fixtures what the test's earlier shells have left to later ones
   * @param seen takes what is found
   */
  MutantFinder(
      TestPlan plan, @Nullable Duration limit, Map<Snapshot, Definitions> fixtures, FirstRun seen) {
    this.plan = plan;
    this.limit = limit;
    this.fixtures = fixtures;
    this.seen = seen;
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
  protected void begins(String file, Statement statement) {
    seen.scripts().put(file, statement.placeOf(0).script().text());
    seen.parts().add(new ScriptPart(file, ParsedSql.inScript(statement), Kind.STATEMENT, true));
    if (!isSettingUp() && listedScripts.add(file)) {
      for (TextRange span : ScriptFiles.statementsBeside(statement, plan.emulator())) {
        seen.parts().add(new ScriptPart(file, span, Kind.STATEMENT, false));
      }
    }
  }

  @Override
  protected void rendered(String file, Script template, List<TemplateBranch> branches) {
    seen.scripts().put(file, template.text());
    for (TemplateBranch branch : isSettingUp() ? List.<TemplateBranch>of() : branches) {
      boolean isReached = branch.state() != State.SKIPPED;
      seen.parts().add(new ScriptPart(file, branch.whole(), Kind.BRANCH, isReached));
    }
  }

  @Override
  protected Result runUnderTest(ParsedSql sql, Supplier<Result> hive) {
    Set<ParsedSql> used = new HashSet<>(List.of(sql));
    writtenBlocks(QueryReader.read(sql, definitions)).forEach(block -> used.add(block.sql()));
    try {
      return hive.get();
    } catch (StatementException e) {
      // A test that expects Hive to refuse the statement can tell nothing of its logic.
      if (e.phase() != Failure.Phase.RUNNING) {
        used.clear();
      }
      throw e;
    } finally {
      for (ParsedSql one : used) {
        seen.mutants().addAll(Mutant.allOf(one, this::fileOf));
      }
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
