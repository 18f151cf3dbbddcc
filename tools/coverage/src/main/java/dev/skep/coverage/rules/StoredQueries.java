package dev.skep.coverage.rules;

import dev.skep.internal.sandbox.LocalSandbox;
import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.sandbox.StatementException;
import dev.skep.sql.internal.query.BlockText;
import dev.skep.sql.internal.query.ProbeRows;
import dev.skep.sql.internal.query.QueryBlock;
import dev.skep.sql.internal.query.Relation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Temporary tables with the rows of some of a statement's CTEs, subqueries and views. The probes of
 * a block repeat all that it reads, so without these the work for a chain of CTEs would grow with
 * the square of its length.
 */
final class StoredQueries implements AutoCloseable {

  /** Storing a query takes about as long as running this many plain selects inside a probe. */
  private static final int COST_OF_STORING = 6;

  private static final int COST_OF_SHUFFLE = 3;

  /** A query that fewer probed blocks read is cheaper to repeat. */
  private static final int FEWEST_READERS = 3;

  private final Sandbox sandbox;
  private final Map<List<QueryBlock>, String> tables = new HashMap<>();
  private final Map<QueryBlock, Long> costs = new HashMap<>();
  private final Map<QueryBlock, Integer> readers = new HashMap<>();

  StoredQueries(Sandbox sandbox) {
    this.sandbox = sandbox;
  }

  /** Stores what is worth it for the probes of these blocks, and returns each query's table. */
  Map<List<QueryBlock>, String> storeFor(List<QueryBlock> probed) {
    // A cluster may not let the test's user create tables where the script stands.
    if (sandbox instanceof LocalSandbox && probed.size() > FEWEST_READERS) {
      for (QueryBlock block : probed) {
        block.withInputs().stream().skip(1).forEach(input -> readers.merge(input, 1, Integer::sum));
      }
      probed.forEach(this::costOf);
    }
    return tables;
  }

  /** What a probe of the block costs, once those of its inputs that are worth it are stored. */
  private long costOf(QueryBlock block) {
    Long known = costs.get(block);
    if (known != null) {
      return known;
    }
    long shuffles = Math.max(0, block.relations().size() - 1) + (block.isGrouped() ? 1L : 0L);
    long cost = 1L + COST_OF_SHUFFLE * shuffles;
    for (Relation relation : block.relations()) {
      long ofInput = relation.branches().stream().mapToLong(this::costOf).sum();
      if (ofInput >= COST_OF_STORING
          && readers.getOrDefault(relation.branches().get(0), 0) >= FEWEST_READERS) {
        store(relation, block);
      }
      cost += tables.containsKey(relation.branches()) ? 0 : ofInput;
    }
    costs.put(block, cost);
    return cost;
  }

  private void store(Relation relation, QueryBlock reader) {
    if (tables.containsKey(relation.branches())) {
      return;
    }
    BlockText text = new BlockText(reader, tables);
    String table = "skep_stored_" + tables.size();
    String query = text.with() + "SELECT * FROM " + text.plain(relation.base());
    try {
      var unused =
          ProbeRows.execute(
              sandbox, "CREATE TEMPORARY TABLE %s STORED AS ORC AS %s".formatted(table, query));
      tables.put(relation.branches(), table);
    } catch (StatementException e) {
      // No table can hold some types, such as that of a bare NULL. The probes repeat such a query.
      readers.remove(relation.branches().get(0));
    }
  }

  @Override
  public void close() {
    tables.values().forEach(table -> ProbeRows.execute(sandbox, "DROP TABLE " + table));
  }
}
