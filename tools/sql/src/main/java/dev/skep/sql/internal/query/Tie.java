package dev.skep.sql.internal.query;

import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.sql.SqlNode;
import dev.skep.sql.internal.query.QueryBlock.Output;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A sort that decides which rows or values a block gives: that of a window, or an {@code ORDER BY}
 * with a {@code LIMIT}. If two different rows tie in it, Hive may put them in either order.
 *
 * @param node the window function, or the {@code ORDER BY}
 * @param keys the keys of the window's partition and of the sort
 * @param others the values in which rows that tie can differ, or null if a star hides them
 */
public record Tie(
    QueryBlock block, SqlNode node, List<Output> keys, @Nullable List<Output> others) {

  /** These go by a row's position, so in a window with no order all of a partition's rows tie. */
  private static final Set<String> POSITIONAL =
      Set.of("row_number", "ntile", "lag", "lead", "first_value", "last_value");

  /**
   * The sorts of a block in which different rows can tie, and that of the union which it begins. A
   * sort by all the columns, or by all the keys of a grouping, is therefore not among them.
   */
  public static List<Tie> in(QueryBlock block) {
    List<Tie> ties = new ArrayList<>();
    Set<String> windows = new HashSet<>();
    for (SqlNode call : Expressions.nodes(block.clauses())) {
      if (Expressions.isWindowed(call) && (isPositional(call) || !block.sortKeys(call).isEmpty())) {
        List<SqlNode> keys = new ArrayList<>(block.partitionKeys(call));
        keys.addAll(block.sortKeys(call));
        if (windows.add(keys.toString())) {
          ties.add(
              new Tie(block, call, keys.stream().map(Output::of).toList(), besideWindows(block)));
        }
      }
    }
    ofLimit(block).ifPresent(ties::add);
    block.sortedUnion().flatMap(Tie::ofLimit).ifPresent(ties::add);
    return ties.stream().filter(Tie::isPossible).toList();
  }

  /** Whether a window function's value depends on the order of rows that tie. */
  static boolean isPositional(SqlNode call) {
    return POSITIONAL.contains(Expressions.function(call))
        || !call.find("TOK_WINDOWRANGE").isEmpty();
  }

  private static Optional<Tie> ofLimit(QueryBlock block) {
    List<Output> outputs = block.outputs();
    return block
        .clauses()
        .child("TOK_ORDERBY")
        .filter(sort -> block.clauses().hasChild("TOK_LIMIT"))
        .map(
            sort -> {
              List<Output> keys =
                  sort.children().stream()
                      .map(key -> named(key.child(0).child(0), outputs))
                      .toList();
              return new Tie(block, sort, keys, outputs);
            });
  }

  /** In {@code ORDER BY}, a number or a name means a column of the result, if there is one. */
  private static Output named(SqlNode key, @Nullable List<Output> outputs) {
    for (int i = 0; outputs != null && i < outputs.size(); i++) {
      if (key.is("Number")
          ? key.token().equals(String.valueOf(i + 1))
          : key.is("TOK_TABLE_OR_COL") && key.child(0).name().equals(outputs.get(i).name())) {
        return outputs.get(i);
      }
    }
    return Output.of(key);
  }

  /** The block's result, with what its window functions read in place of what they give. */
  private static @Nullable List<Output> besideWindows(QueryBlock block) {
    List<Output> outputs = block.outputs();
    if (outputs == null) {
      return null;
    }
    List<Output> values = new ArrayList<>();
    for (Output output : outputs) {
      SqlNode value = output.expression();
      if (value == null || Expressions.nodes(value).stream().noneMatch(Expressions::isWindowed)) {
        values.add(output);
      } else if (block.isGrouped()) {
        block.groupKeys().forEach(key -> values.add(Output.of(key)));
      } else {
        block.columns(value).forEach(column -> values.add(Output.of(column.node())));
      }
    }
    return values;
  }

  private boolean isPossible() {
    return keys.stream()
            .flatMap(key -> Stream.ofNullable(key.expression()))
            .noneMatch(Expressions::isRandom)
        && (others == null || !others.stream().allMatch(FixedValues.given(block, keys)::has));
  }

  /** The SQL of its keys, followed by that of the other values. */
  public List<String> columns(BlockText text) {
    Stream<String> rest =
        others == null
            ? Stream.of("struct(*)")
            : others.stream().filter(other -> !keys.contains(other)).map(this::input).map(text::of);
    return Stream.concat(keys.stream().map(text::of), rest).toList();
  }

  /** A function that gives several rows cannot stand beside other columns, but its argument can. */
  private Output input(Output output) {
    SqlNode value = output.expression();
    return value != null && Expressions.calls(value, "explode", "posexplode", "inline")
        ? Output.of(value.child(1))
        : output;
  }

  /**
   * The keys in which different rows tie.
   *
   * @param keys how many of a row's first values are the keys
   */
  public static List<List<?>> among(List<? extends List<?>> rows, int keys) {
    Set<List<?>> seen = new HashSet<>();
    return rows.stream()
        .distinct()
        .<List<?>>map(row -> row.subList(0, keys))
        .filter(key -> !seen.add(key))
        .distinct()
        .toList();
  }

  /**
   * Asks Hive which rows tie. Call it just before the block's statement runs.
   *
   * @return the values of the keys in which different rows tie
   * @throws dev.skep.internal.sandbox.StatementException if Hive refuses the query
   */
  public List<List<?>> tiedKeys(Sandbox sandbox) {
    BlockText text = new BlockText(block);
    List<String> columns = columns(text);
    String from = text.from() + text.where() + text.groupBy() + text.having();
    return among(
        ProbeRows.fetch(sandbox, text.with(), columns, from).valuesOf(columns), keys.size());
  }
}
