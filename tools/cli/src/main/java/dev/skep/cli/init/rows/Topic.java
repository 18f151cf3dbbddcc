package dev.skep.cli.init.rows;

import static java.util.Comparator.comparingInt;

import dev.skep.cli.init.model.Goal;
import dev.skep.cli.init.model.Slot;
import dev.skep.internal.sql.SqlNode;
import dev.skep.sql.internal.query.Expressions;
import dev.skep.sql.internal.query.Relation.Join;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a test is about. Rows for goals of one topic share a test. */
enum Topic {
  ORDINARY("the ordinary case"),
  OTHER_VALUES("other values in %s"),
  FILTERS("rows on each side of %s"),
  ARMS("each case of %s"),
  JOINS("rows with no match in %s"),
  GROUPS("several rows for %s"),
  NULLS("missing values in %s"),
  DUPLICATES("repeated values in %s"),
  EARLIER_ROWS("rows that were in %s before");

  private final String title;

  Topic(String title) {
    this.title = title;
  }

  static Topic of(Goal goal) {
    SqlNode node = goal.node();
    boolean isCounted = Expressions.above(node).anyMatch(call -> Expressions.calls(call, "count"));
    return switch (goal.kind()) {
      case Goal.PASSES, Goal.FILLS -> ORDINARY;
      case "overwrite" -> EARLIER_ROWS;
      case "null", "coalesce" -> NULLS;
      case "distinct", "union" -> DUPLICATES;
      case "join" -> JOINS;
      case "sort", "window", "group" -> GROUPS;
      case "function" -> isCounted ? NULLS : ofFunction(node.name());
      default -> ofPlace(node);
    };
  }

  /** A NULL is worth a row in a filter, but not in a join's key or where a table forbids it. */
  static boolean isWorthATest(Goal goal) {
    return goal.kind().equals("null")
        ? ofPlace(goal.node()) == FILTERS && !goal.slots().stream().allMatch(Slot::isRequired)
        : goal.mutant() != null;
  }

  private static Topic ofFunction(String name) {
    if (name.matches("row_number|.*rank|collect_.*")) {
      return DUPLICATES;
    }
    return name.matches("sum|avg") ? ORDINARY : GROUPS;
  }

  private static Topic ofPlace(SqlNode node) {
    for (SqlNode up : andAbove(node).toList()) {
      if (!Expressions.arms(up).isEmpty()) {
        return Expressions.calls(up, "coalesce", "nvl") ? NULLS : ARMS;
      } else if (isJoin(up) || joinsInWhere(up)) {
        return JOINS;
      } else if (up.is(
          "TOK_WHERE", "TOK_HAVING", "TOK_QUALIFY", "TOK_MATCHED", "TOK_NOT_MATCHED")) {
        return FILTERS;
      }
    }
    return ORDINARY;
  }

  /** The name of a test of this topic that meets these goals. */
  String title(List<Goal> goals) {
    List<Goal> own =
        goals.stream().filter(goal -> of(goal) == this && !goal.kind().equals("and-or")).toList();
    List<String> subjects =
        (own.isEmpty() ? goals : own)
            .stream()
                .sorted(comparingInt(goal -> goal.node().end()))
                .map(this::subject)
                .distinct()
                .toList();
    int shown =
        subjects.size() > 1 && String.join("", subjects.subList(0, 2)).length() < 60 ? 2 : 1;
    String more = subjects.size() > shown ? " and " + (subjects.size() - shown) + " more" : "";
    return title.formatted(
        String.join(more.isEmpty() ? " and " : ", ", subjects.stream().limit(shown).toList())
            + more);
  }

  /** The column, table or condition that a goal is about. */
  private String subject(Goal goal) {
    if (goal.kind().equals("null") && !goal.slots().isEmpty()) {
      return goal.slots().iterator().next().name();
    }
    if (goal.kind().equals("union")) {
      return "the UNION";
    }
    SqlNode shown = goal.node();
    List<SqlNode> around = andAbove(goal.node()).toList();
    for (SqlNode item : around) {
      if (item.is("TOK_SELEXPR") && item.children().size() > 1) {
        return item.child(1).name();
      }
    }
    for (SqlNode up : around) {
      if (isJoin(up) || up.is("TOK_DESTINATION", "TOK_INSERT_INTO", "TOK_LATERAL_VIEW_OUTER")) {
        return relationName(isJoin(up) ? up.child(1) : up);
      } else if (up.is("TOK_SELECTDI", "TOK_ORDERBY")) {
        return up.is("TOK_ORDERBY") ? "the ORDER BY" : "SELECT DISTINCT";
      } else if (up.kind()
          .matches("TOK_(INSERT|GROUPBY|SELEXPR|WHERE|HAVING|QUALIFY|.*MATCHED)|KW_(AND|OR)")) {
        break;
      }
      shown = up;
    }
    return goal.sql().isWritten(shown) && !shown.is("TOK_QUERY")
        ? goal.sql().label(shown)
        : "the query";
  }

  private static String relationName(SqlNode relation) {
    Optional<SqlNode> table =
        relation.is("TOK_SUBQUERY")
            ? Optional.empty()
            : relation.find("TOK_TABALIAS", "TOK_TABNAME").stream().findFirst();
    SqlNode named = table.orElse(relation);
    return named.child(named.children().size() - 1).name();
  }

  /** Whether a condition in {@code WHERE} says that two columns are equal. */
  private static boolean joinsInWhere(SqlNode node) {
    return node.is("EQUAL")
        && node.children().stream().allMatch(Expressions::isColumn)
        && Expressions.above(node).anyMatch(up -> up.is("TOK_WHERE"));
  }

  private static boolean isJoin(SqlNode node) {
    return Join.of(node).isPresent() || node.is("TOK_MERGE");
  }

  private static Stream<SqlNode> andAbove(SqlNode node) {
    return Stream.concat(Stream.of(node), Expressions.above(node));
  }
}
