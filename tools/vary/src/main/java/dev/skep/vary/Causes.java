package dev.skep.vary;

import static java.util.Objects.requireNonNull;

import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.StatementException;
import dev.skep.internal.shell.Rerun;
import dev.skep.internal.shell.TestSession;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.sql.SqlNode;
import dev.skep.script.Place;
import dev.skep.script.Statement;
import dev.skep.sql.internal.query.Definitions;
import dev.skep.sql.internal.query.Expressions;
import dev.skep.sql.internal.query.ParsedSql;
import dev.skep.sql.internal.query.QueryBlock;
import dev.skep.sql.internal.query.QueryBlock.Output;
import dev.skep.sql.internal.query.QueryReader;
import dev.skep.sql.internal.query.Tie;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Looks in one statement, and in the views that it reads, for what leaves its result to luck. */
final class Causes implements Rerun.Listener {
  private static final int MOST = 3;
  private static final String DROPS_SORTS = "hive.remove.orderby.in.subquery";
  private static final List<String> SORTS = List.of("TOK_ORDERBY", "TOK_SORTBY", "TOK_CLUSTERBY");

  private final Statement moved;
  private final Variations variations;
  private final Set<String> found = new LinkedHashSet<>();
  private @Nullable TestSession session;
  private Definitions definitions = Definitions.withoutSession();

  Causes(Statement moved, Variations variations) {
    this.moved = moved;
    this.variations = variations;
  }

  /** A sentence for each likely cause, with its place. */
  List<String> found() {
    return found.stream().limit(MOST).toList();
  }

  @Override
  public void started(TestSession started) {
    session = started;
    definitions = Definitions.of(started.sandbox());
  }

  @Override
  public Result run(Statement statement, HiveStatement classified, Supplier<Result> hive) {
    if (!(classified instanceof HiveStatement.Sql sql)) {
      return hive.get();
    }
    ParsedSql parsed = new ParsedSql(statement, sql, requireNonNull(session).sandbox()::substitute);
    boolean isMoved = FirstResults.keyOf(statement).equals(FirstResults.keyOf(moved));
    if (isMoved) {
      Set<QueryBlock> blocks = QueryBlock.withInputs(QueryReader.read(parsed, definitions));
      blocks.forEach(this::findTies);
      blocks.forEach(this::findMissingOrder);
    }
    Result result = hive.get();
    if (isMoved && found.isEmpty() && result.rows().size() > 1) {
      if (!sql.hasOrderBy()) {
        found.add(
            statement.location()
                + ": this query has no ORDER BY, so its rows may come in any order");
      } else if (variations.direction() != 0) {
        add(
            parsed,
            parsed.root().find("TOK_ORDERBY").get(0),
            "if two rows tie in this ORDER BY, either may come first");
      }
    }
    definitions.add(parsed);
    return result;
  }

  private void findTies(QueryBlock block) {
    for (Tie tie : Tie.in(block)) {
      try {
        tie.tiedKeys(requireNonNull(session).sandbox()).stream()
            .findFirst()
            .ifPresent(keys -> add(block.sql(), sortOf(tie), describe(tie, keys)));
      } catch (StatementException e) {
        // Some blocks cannot run by themselves. Their ties are then not named.
      }
    }
  }

  private static SqlNode sortOf(Tie tie) {
    return tie.node().find("TOK_ORDERBY").stream().findFirst().orElse(tie.node());
  }

  private static String describe(Tie tie, List<?> row) {
    String sort = tie.node().find("TOK_ORDERBY").isEmpty() ? "window" : "ORDER BY";
    List<String> keys = new ArrayList<>();
    for (Output key : tie.keys()) {
      SqlNode written = key.expression();
      String name = written == null ? key.name() : tie.block().sql().label(written);
      keys.add(name + " = " + row.get(keys.size()));
    }
    return "two rows tie in this %s, so either may be kept%s"
        .formatted(sort, keys.isEmpty() ? "" : " (both have " + String.join(", ", keys) + ")");
  }

  private void findMissingOrder(QueryBlock block) {
    SqlNode clauses = block.clauses();
    if (SORTS.stream().noneMatch(clauses::hasChild)) {
      clauses
          .child("TOK_LIMIT")
          .ifPresent(
              limit ->
                  add(block.sql(), limit, "this LIMIT has no ORDER BY, so any rows may be kept"));
    }
    Optional<SqlNode> sort = clauses.child("TOK_ORDERBY").or(() -> clauses.child("TOK_SORTBY"));
    if (sort.isPresent() && !clauses.hasChild("TOK_LIMIT") && isDroppedIn(clauses)) {
      add(
          block.sql(),
          sort.get(),
          "Hive drops this sort, as it is in a subquery with no LIMIT. It is kept with SET "
              + DROPS_SORTS
              + "=false");
    } else if (clauses.hasChild("TOK_SORTBY")
        && !clauses.hasChild("TOK_DISTRIBUTEBY")
        && !clauses.hasChild("TOK_LIMIT")) {
      add(
          block.sql(),
          clauses.child("TOK_SORTBY").orElseThrow(),
          "this SORT BY has no DISTRIBUTE BY, so it sorts only the rows that each reducer happens to get");
    }
    for (SqlNode node : Expressions.nodes(clauses)) {
      if (Expressions.calls(node, "collect_list", "collect_set")
          && node.parent()
              .filter(outer -> Expressions.calls(outer, "sort_array", "size"))
              .isEmpty()) {
        add(
            block.sql(),
            node,
            Expressions.function(node)
                + " keeps the order in which its rows happen to come. Put sort_array around it");
      } else if (node.is("TOK_TRANSFORM")) {
        add(
            block.sql(),
            node,
            "each task starts this script anew, and gives it some of the rows. Only CLUSTER BY, or DISTRIBUTE BY with SORT BY, decides which and in what order");
      }
    }
  }

  private boolean isDroppedIn(SqlNode clauses) {
    return clauses
            .parent()
            .flatMap(SqlNode::parent)
            .filter(outer -> outer.is("TOK_SUBQUERY"))
            .isPresent()
        && Boolean.parseBoolean(requireNonNull(session).setting(DROPS_SORTS));
  }

  private void add(ParsedSql sql, SqlNode node, String cause) {
    Place place = sql.placeOf(node);
    found.add(place.script().name() + ":" + place.line() + ": " + cause);
  }
}
