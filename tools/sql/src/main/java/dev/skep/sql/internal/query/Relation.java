package dev.skep.sql.internal.query;

import dev.skep.internal.sql.SqlNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One item of a {@code FROM}, with the way in which it joins those before it.
 *
 * @param node the item, with its lateral views
 * @param base the item without them
 * @param table the table or view that it names, as {@code database.table}, or null
 * @param branches the query of a subquery, a CTE or a view: one block for each side of a union
 * @param columns in their order, or null if they are not known
 * @param on its {@code ON}, or its {@code USING}, or null
 */
public record Relation(
    SqlNode node,
    SqlNode base,
    String alias,
    @Nullable String table,
    List<QueryBlock> branches,
    @Nullable List<String> columns,
    Join join,
    @Nullable SqlNode on) {

  /** The first item of a {@code FROM} counts as an inner join with no condition. */
  public enum Join {
    INNER("JOIN"),
    LEFT("LEFT JOIN"),
    RIGHT("RIGHT JOIN"),
    FULL("FULL JOIN"),
    SEMI("LEFT SEMI JOIN"),
    ANTI("ANTI JOIN");

    private final String sql;

    Join(String sql) {
      this.sql = sql;
    }

    /** The join that a node is, if it is one. */
    public static Optional<Join> of(SqlNode node) {
      return Optional.ofNullable(
          switch (node.kind()) {
            case "TOK_JOIN", "TOK_CROSSJOIN" -> INNER;
            case "TOK_LEFTOUTERJOIN" -> LEFT;
            case "TOK_RIGHTOUTERJOIN" -> RIGHT;
            case "TOK_FULLOUTERJOIN" -> FULL;
            case "TOK_LEFTSEMIJOIN" -> SEMI;
            case "TOK_LEFTANTISEMIJOIN" -> ANTI;
            default -> null;
          });
    }

    public String sql() {
      return sql;
    }

    public boolean keepsUnmatchedLeft() {
      return this == LEFT || this == FULL;
    }

    public boolean keepsUnmatchedRight() {
      return this == RIGHT || this == FULL;
    }

    /** Whether the right side's columns are gone after the join. */
    public boolean hidesRight() {
      return this == SEMI || this == ANTI;
    }
  }

  /** Whether it reads stored rows, and not a query. */
  public boolean isTable() {
    return table != null && branches.isEmpty();
  }

  /** The name that a reader knows it by: its table's or CTE's, or else its alias. */
  public String name() {
    return base.child("TOK_TABNAME")
        .map(name -> name.child(name.children().size() - 1).name())
        .orElse(alias);
  }

  /** The columns that {@code USING} names. */
  public List<String> using() {
    return on != null && on.is("TOK_TABCOLNAME")
        ? on.children().stream().map(SqlNode::name).toList()
        : List.of();
  }

  /** The select item of each lateral view: its function, its columns' names, and its alias. */
  public List<SqlNode> lateralViews() {
    List<SqlNode> views = new ArrayList<>();
    for (SqlNode view = node; !view.equals(base); view = view.child(1)) {
      views.add(0, view.child(0).child(0));
    }
    return views;
  }

  /** The columns that its lateral views add. */
  public List<String> lateralColumns() {
    return lateralViews().stream()
        .flatMap(view -> view.children().stream())
        .filter(part -> part.is("Identifier"))
        .map(SqlNode::name)
        .toList();
  }

  boolean isCalled(String name) {
    return alias.equals(name)
        || lateralViews().stream()
            .flatMap(view -> view.child("TOK_TABALIAS").stream())
            .anyMatch(other -> other.child(0).name().equals(name));
  }

  /** A column's place among {@link #columns}, or -1. */
  public int indexOf(String column) {
    return columns == null ? -1 : columns.indexOf(column);
  }

  public boolean has(String column) {
    return indexOf(column) >= 0 || lateralColumns().contains(column);
  }
}
