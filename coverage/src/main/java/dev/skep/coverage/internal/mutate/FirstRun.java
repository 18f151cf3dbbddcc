package dev.skep.coverage.internal.mutate;

import dev.skep.coverage.internal.sql.Definitions;
import dev.skep.coverage.internal.sql.ParsedSql;
import dev.skep.coverage.internal.sql.QueryBlock;
import dev.skep.coverage.internal.sql.QueryReader;
import dev.skep.coverage.internal.sql.WrittenStatements;
import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.sandbox.Snapshot;
import dev.skep.internal.sandbox.StatementException;
import dev.skep.internal.shell.TestPlan;
import dev.skep.script.Failure;
import dev.skep.script.Statement;
import java.io.Serializable;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a test does with no mistake planted.
 *
 * @param failure why it failed, or null
 * @param mutants those of the statements that it ran, and of the views that these read
 * @param scripts the text of each script file that it ran, setup scripts too
 */
public record FirstRun(@Nullable String failure, Set<Mutant> mutants, Map<String, String> scripts)
    implements Serializable {

  /** Runs a test, in no more than {@code limit} if that is given. */
  public static FirstRun of(RepeatableTest test, @Nullable Duration limit) {
    Set<Mutant> mutants = ConcurrentHashMap.newKeySet();
    Map<String, String> scripts = new ConcurrentHashMap<>();
    Map<Snapshot, Definitions> fixtures = new HashMap<>();
    Optional<String> failure =
        test.run(plan -> new Collector(plan, limit, mutants, scripts, fixtures));
    return new FirstRun(failure.orElse(null), Set.copyOf(mutants), Map.copyOf(scripts));
  }

  private static final class Collector extends WrittenStatements {
    private final TestPlan plan;
    private final @Nullable Duration limit;
    private final Set<Mutant> mutants;
    private final Map<String, String> scripts;
    private final Map<Snapshot, Definitions> fixtures;

    @SuppressWarnings("NullAway.Init") // The lease comes first, and sets it.
    private Definitions definitions;

    Collector(
        TestPlan plan,
        @Nullable Duration limit,
        Set<Mutant> mutants,
        Map<String, String> scripts,
        Map<Snapshot, Definitions> fixtures) {
      this.plan = plan;
      this.limit = limit;
      this.mutants = mutants;
      this.scripts = scripts;
      this.fixtures = fixtures;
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
      scripts.put(file, statement.placeOf(0).script().text());
    }

    @Override
    protected Result runUnderTest(ParsedSql sql, Supplier<Result> hive) {
      Set<ParsedSql> used = new HashSet<>(List.of(sql));
      for (QueryBlock top : QueryReader.read(sql, definitions)) {
        top.withInputs().forEach(block -> used.add(block.sql()));
      }
      try {
        return hive.get();
      } catch (StatementException e) {
        // A test that expects Hive to refuse the statement can tell nothing of its logic.
        used.removeIf(any -> e.phase() != Failure.Phase.RUNNING);
        throw e;
      } finally {
        for (ParsedSql one : used) {
          fileOf(one).ifPresent(file -> mutants.addAll(Mutant.allOf(file, one)));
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
}
