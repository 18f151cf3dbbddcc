package dev.skep.vary;

import dev.skep.internal.sandbox.LocalSandbox;
import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.ResultRows;
import dev.skep.internal.settings.Setting;
import dev.skep.internal.shell.Rerun;
import dev.skep.internal.shell.TestSession;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.sql.SqlNode;
import dev.skep.script.Statement;
import dev.skep.table.Table;
import dev.skep.table.schema.Column;
import dev.skep.vary.plan.PlanEdits;
import dev.skep.vary.runs.Rounding;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Applies some variations to the statements of one run, apart from those of its set-up. */
final class VariedRun implements Rerun.Listener {
  private static final int MAPPERS = 2;

  private final Variations variations;
  private final FirstResults first;
  private final PlanEdits edits;
  private final Map<String, Integer> visits = new HashMap<>();
  private Predicate<Statement> isChosen = statement -> true;
  private @Nullable LocalSandbox sandbox;
  private @Nullable VariedSettings settings;
  private boolean isUnderTest;
  private boolean hadFetchToVary;

  VariedRun(Variations variations, long seed, FirstResults first) {
    this.variations = variations;
    this.first = first;
    // One mapper sees all the rows of a table, and so can put them in any order.
    int mappers = variations.has(Variation.MAPPERS) ? MAPPERS : Math.abs(variations.direction());
    this.edits =
        new PlanEdits(variations.direction(), seed, mappers, variations.has(Variation.REDUCERS));
  }

  /** Leaves all other statements as they are. */
  VariedRun only(Predicate<Statement> chosen) {
    isChosen = chosen;
    return this;
  }

  /** Whether any result of this run could have been another with the rows in the opposite order. */
  boolean dependsOnOrder() {
    return edits.dependsOnOrder();
  }

  /** Whether large data would get other tasks or another plan for any statement of this run. */
  boolean dependsOnSize() {
    return edits.hadJob() || hadFetchToVary;
  }

  @Override
  public boolean sharesSetUp() {
    return true;
  }

  @Override
  public void started(TestSession session) {
    sandbox =
        LocalSandbox.require(session.sandbox(), Setting.VARY.key(), "Turn it off for this test");
    settings = new VariedSettings(variations, sandbox.conf());
    edits.activate();
  }

  @Override
  public void setUpEnded() {
    isUnderTest = true;
    if (settings != null) {
      settings.apply(null);
    }
  }

  @Override
  public synchronized Result run(
      Statement statement, HiveStatement classified, Supplier<Result> hive) {
    int earlier = visits.merge(FirstResults.keyOf(statement), 1, Integer::sum) - 1;
    if (sandbox == null || settings == null || !isUnderTest) {
      return hive.get();
    }
    settings.remove();
    // A shell job runs its statements in other sessions than the test's own.
    VariedSettings present = new VariedSettings(variations, sandbox.conf());
    try {
      if (!(classified instanceof HiveStatement.Sql sql) || !readsRows(sql.root())) {
        return hive.get();
      }
      Result result = isChosen.test(statement) ? runVaried(sql.root(), hive, present) : hive.get();
      Result rounded =
          first.of(statement, earlier).map(old -> Rounding.as(old, result)).orElse(result);
      return variations.direction() != 0 && isChosen.test(statement) && !edits.lastPlanSorts()
          ? inAnotherOrder(rounded, first.of(statement, earlier).orElse(null))
          : rounded;
    } finally {
      present.remove();
      settings.apply(null);
    }
  }

  private Result runVaried(SqlNode statement, Supplier<Result> hive, VariedSettings varied) {
    varied.apply(statement);
    hadFetchToVary |= VariedSettings.computes(statement);
    int plans = edits.plans();
    Result result = hive.get();
    if (edits.plans() == plans && statement.is("TOK_QUERY")) {
      throw new IllegalStateException("Hive ran this statement without the variations");
    }
    return result;
  }

  private static boolean readsRows(SqlNode statement) {
    return statement.is("TOK_MERGE", "TOK_UPDATE_TABLE", "TOK_DELETE_FROM")
        || (statement.is("TOK_QUERY", "TOK_CREATETABLE", "TOK_CREATE_MATERIALIZED_VIEW")
            && !statement.find("TOK_FROM").isEmpty());
  }

  /** A query with no job, or with few rows, may still have given its rows in the first order. */
  private static Result inAnotherOrder(Result result, @Nullable Result first) {
    if (first == null || !Arrays.deepEquals(first.rows().toArray(), result.rows().toArray())) {
      return result;
    }
    ResultRows rows = result.content();
    return new Result(
        result.names(),
        result.types(),
        new ResultRows() {
          @Override
          public List<@Nullable Object[]> asRowSet() {
            return reversed(rows.asRowSet());
          }

          @Override
          public Table asTable(List<Column> columns) {
            return Table.of(columns, reversed(rows.asTable(columns).rows()));
          }
        },
        result.changedRows(),
        result.statement());
  }

  private static <T> List<T> reversed(List<T> rows) {
    List<T> copy = new ArrayList<>(rows);
    Collections.reverse(copy);
    return copy;
  }
}
