package dev.skep.vary;

import dev.skep.internal.sql.SqlNode;
import dev.skep.vary.plan.DealRows;
import dev.skep.vary.plan.PlanHook;
import dev.skep.vary.plan.SharingInputFormat;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Puts the settings of some variations into a session, and takes them out again. */
final class VariedSettings {
  private static final String REDUCERS = "mapreduce.job.reduces";

  /** These plans rely on which mapper reads which file, or on the order of the rows in a file. */
  private static final List<String> PLANS_BY_FILE =
      List.of(
          "hive.auto.convert.sortmerge.join",
          "hive.convert.join.bucket.mapjoin.tez",
          "hive.optimize.bucketmapjoin",
          "hive.optimize.bucketmapjoin.sortedmerge",
          "hive.enforce.bucketmapjoin",
          "hive.enforce.sortmergebucketmapjoin",
          "hive.optimize.bucketingsorting",
          "hive.map.groupby.sorted",
          // Only Hive's own input format takes part in pruning that happens while a job runs.
          "hive.tez.dynamic.partition.pruning",
          "hive.tez.dynamic.semijoin.reduction");

  /** These plans drop rows early, or pass them on in a form that cannot be reordered. */
  private static final List<String> PLANS_WITH_FIXED_ORDER =
      List.of(
          "hive.vectorized.execution.enabled",
          "hive.optimize.topnkey",
          "hive.optimize.correlation",
          "hive.limit.optimize.enable");

  private final Variations variations;
  private final Configuration session;
  private final Map<String, String> applied = new HashMap<>();
  private final Map<String, @Nullable String> displaced = new HashMap<>();

  VariedSettings(Variations variations, Configuration session) {
    this.variations = variations;
    this.session = session;
  }

  /** Applies the settings for a statement, or with null for those that come through JDBC. */
  void apply(@Nullable SqlNode statement) {
    String hooks = session.get(PlanHook.HOOKS, "");
    set(PlanHook.HOOKS, (hooks.isBlank() ? "" : hooks + ",") + PlanHook.class.getName());
    for (Variation variation : variations.all()) {
      if (variation != Variation.NO_FETCH || (statement != null && computes(statement))) {
        variation.planSettings().forEach(this::set);
      }
    }
    if (variations.direction() != 0 || variations.has(Variation.MAPPERS)) {
      PLANS_BY_FILE.forEach(key -> set(key, "false"));
      set("hive.tez.input.format", SharingInputFormat.class.getName());
    }
    if (variations.direction() != 0) {
      applyOrder(statement);
    }
    if (variations.has(Variation.REDUCERS)) {
      applyReducers(statement);
    }
  }

  private void applyOrder(@Nullable SqlNode statement) {
    PLANS_WITH_FIXED_ORDER.forEach(key -> set(key, "false"));
    // With one reducer, or without aggregation in the mappers, a script can rely on merged sorts.
    boolean merges = maxReducers() == 1 || !session.getBoolean("hive.map.aggr", true);
    set(PlanHook.MERGES_SORTS, String.valueOf(merges));
    if (statement != null
        && !statement.find("TOK_LIMIT", "TOK_FUNCTION", "TOK_TABLESPLITSAMPLE").isEmpty()) {
      Variation.NO_FETCH.planSettings().forEach(this::set);
    }
  }

  /** A script that has chosen the number of its reducers gets that number in production too. */
  private void applyReducers(@Nullable SqlNode statement) {
    if (session.getInt(REDUCERS, -1) <= 0) {
      set(REDUCERS, String.valueOf(Math.min(DealRows.REDUCERS, maxReducers())));
    }
    if (statement != null && sortsEachReducer(statement)) {
      Variation.NO_VECTORIZATION.planSettings().forEach(this::set);
    }
  }

  private int maxReducers() {
    int chosen = session.getInt(REDUCERS, -1);
    return chosen > 0 ? chosen : session.getInt("hive.exec.reducers.max", Integer.MAX_VALUE);
  }

  /** Whether a statement has a {@code SORT BY} that does not say which reducer gets a row. */
  static boolean sortsEachReducer(SqlNode statement) {
    return statement.find("TOK_INSERT").stream()
        .anyMatch(block -> block.hasChild("TOK_SORTBY") && !block.hasChild("TOK_DISTRIBUTEBY"));
  }

  /** Whether a query does more than list columns, for which Hive never runs a job. */
  static boolean computes(SqlNode statement) {
    return !statement.find("TOK_WHERE", "TOK_LIMIT").isEmpty()
        || statement.find("TOK_SELEXPR").stream()
            .anyMatch(column -> !column.child(0).is("TOK_ALLCOLREF", "TOK_TABLE_OR_COL", "DOT"));
  }

  /** Brings the script's values back, except where a JDBC client has set another meanwhile. */
  void remove() {
    displaced.forEach(
        (key, before) -> {
          if (!Objects.equals(session.getRaw(key), applied.get(key))) {
            return;
          }
          if (before == null) {
            session.unset(key);
          } else {
            session.set(key, before);
          }
        });
    displaced.clear();
  }

  private void set(String key, String value) {
    if (!displaced.containsKey(key)) {
      displaced.put(key, session.getRaw(key));
    }
    applied.put(key, value);
    session.set(key, value);
  }
}
