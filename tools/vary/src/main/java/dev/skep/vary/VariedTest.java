package dev.skep.vary;

import dev.skep.internal.sandbox.Result;
import dev.skep.internal.shell.Rerun;
import dev.skep.internal.shell.StatementListener;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.script.Statement;
import java.util.function.Supplier;

/** Listens to the first run of a test and, if that passes, runs the test under each variation. */
final class VariedTest implements StatementListener {
  private final long seed;
  private final FirstResults first = new FirstResults();
  private volatile boolean sortsEachReducer;

  VariedTest(long seed) {
    this.seed = seed;
  }

  @Override
  public boolean sharesSetUp() {
    return true;
  }

  @Override
  public Result run(Statement statement, HiveStatement classified, Supplier<Result> hive) {
    Result result = hive.get();
    if (classified instanceof HiveStatement.Sql sql) {
      first.add(statement, result);
      sortsEachReducer |= VariedSettings.sortsEachReducer(sql.root());
    }
    return result;
  }

  @Override
  public void passed(Rerun test) {
    VariedRun reordered = require(test, withReducersIfNeeded(Variations.ORDER));
    if (reordered.dependsOnOrder()) {
      var unused = require(test, withReducersIfNeeded(Variations.OPPOSITE_ORDER));
    }
    if (reordered.dependsOnSize()) {
      var unused = require(test, Variations.LARGE_DATA);
    }
  }

  /** What a {@code SORT BY} gives on several reducers may itself depend on the order of rows. */
  private Variations withReducersIfNeeded(Variations order) {
    return sortsEachReducer ? order.and(Variation.REDUCERS) : order;
  }

  private VariedRun require(Rerun test, Variations variations) {
    VariedRun run = new VariedRun(variations, seed, first);
    try {
      test.run(run);
      return run;
    } catch (Throwable failure) {
      throw new FailureSearch(test, seed, first).explain(variations, failure);
    }
  }
}
