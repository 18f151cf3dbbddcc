package dev.skep.coverage.rules;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.skep.coverage.rules.Counts.Count;
import dev.skep.internal.sql.SqlNode;
import dev.skep.sql.internal.query.BlockText;
import dev.skep.sql.internal.query.Expressions;
import dev.skep.sql.internal.query.Expressions.Arm;
import dev.skep.sql.internal.query.ParsedSql;
import dev.skep.sql.internal.query.QueryBlock;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The rules of the conditions and choices in one block, and the columns that measure them. */
final class ExpressionRules {
  private final QueryBlock block;
  private final ParsedSql sql;
  private final BlockText text;
  private final StatementRules statement;

  ExpressionRules(QueryBlock block, BlockText text, StatementRules statement) {
    this.block = block;
    this.sql = block.sql();
    this.text = text;
    this.statement = statement;
  }

  void addCondition(SqlNode condition, ProbeColumns to, List<String> guards) {
    for (SqlNode node : Expressions.below(condition, this::joinsConditions)) {
      boolean isName = node.is("Identifier");
      if (!joinsConditions(node) && !isName && !isAlwaysTheSame(node)) {
        boolean canBeNull = statement.nullability().canBeNull(node, block);
        addOutcomes(node, quoted(node), text.of(node), canBeNull, to, guards);
      }
    }
  }

  private boolean joinsConditions(SqlNode node) {
    return node.is("KW_AND", "KW_OR")
        || sql.isPrefixNot(node)
        || Expressions.isAssertion(node)
        || Expressions.calls(node, "assert_true");
  }

  /** Such as {@code 1 = 1}. Tests can change a variable, or the clock. */
  private boolean isAlwaysTheSame(SqlNode condition) {
    return condition
            .find("TOK_TABLE_OR_COL", "TOK_QUERY", "TOK_FUNCTION", "TOK_FUNCTIONSTAR")
            .isEmpty()
        && sql.isOwnText(sql.span(condition));
  }

  void addOutcomes(
      SqlNode node,
      String label,
      String condition,
      boolean canBeNull,
      ProbeColumns to,
      List<String> guards) {
    Map<Rule, Count> counts = new LinkedHashMap<>();
    counts.put(rule(node, Goal.TRUE, "makes " + label + " true"), Counts.rowsWith(1));
    counts.put(rule(node, Goal.FALSE, "makes " + label + " false"), Counts.rowsWith(0));
    if (canBeNull) {
      counts.put(rule(node, Goal.NULL, "makes " + label + " NULL"), Counts.rowsWith(2));
    }
    String outcome = "coalesce(CAST(CAST(%s AS BOOLEAN) AS INT), 2)".formatted(condition);
    to.add(node, guards, List.of(outcome), counts);
  }

  void addArms(SqlNode choice, ProbeColumns to, List<String> guards) {
    Map<Rule, Count> counts = new LinkedHashMap<>();
    List<Arm> arms = Expressions.arms(choice);
    for (int i = 0; i < arms.size(); i++) {
      Arm arm = arms.get(i);
      boolean isCase = Expressions.calls(choice, "when", "case");
      SqlNode shown = isCase && arm.test() != null ? arm.test() : arm.value();
      String wish =
          !isCase
              ? "gets %s from %s".formatted(quoted(requireNonNull(shown)), quoted(choice))
              : arm.test() == null
                  ? "reaches the ELSE of " + quoted(choice)
                  : "takes the arm `WHEN " + sql.label(arm.test()) + "`";
      counts.put(rule(requireNonNullElse(shown, choice), Goal.ARM, wish), Counts.rowsWith(i));
    }
    // A choice inside another is made only when the outer one comes to it.
    List<String> all = new ArrayList<>();
    SqlNode inner = choice;
    SqlNode top = choice;
    for (SqlNode outer : Expressions.above(choice).takeWhile(up -> !isManyRowCall(up)).toList()) {
      List<Arm> outerArms = Expressions.arms(outer);
      for (int i = 0; i < outerArms.size(); i++) {
        boolean isTest = inner.equals(outerArms.get(i).test());
        if (isTest || inner.equals(outerArms.get(i).value())) {
          all.add(0, armTaken(outer) + (isTest ? " >= " : " = ") + i);
          top = outer;
        }
      }
      inner = outer;
    }
    all.addAll(0, guards);
    to.add(top, all, List.of(armTaken(choice)), counts);
  }

  /** An expression for the number of the arm that is taken. */
  private String armTaken(SqlNode choice) {
    List<Arm> arms = Expressions.arms(choice);
    String test = Expressions.calls(choice, "coalesce", "nvl") ? " IS NOT NULL" : "";
    StringBuilder taken = new StringBuilder("CASE ");
    taken.append(Expressions.calls(choice, "case") ? text.of(choice.child(1)) : "");
    for (int i = 0; i < arms.size() - 1; i++) {
      taken.append(" WHEN " + text.of(requireNonNull(arms.get(i).test())) + test + " THEN " + i);
    }
    return taken + " ELSE " + (arms.size() - 1) + " END";
  }

  static Stream<SqlNode> choicesIn(SqlNode expression) {
    return Expressions.nodes(expression).stream().filter(node -> !Expressions.arms(node).isEmpty());
  }

  boolean isManyRowCall(SqlNode node) {
    return block.isAggregate(node) || Expressions.isWindowed(node);
  }

  Rule rule(SqlNode shown, Goal goal, String wish) {
    return statement.newRule(block, shown, goal, wish);
  }

  String quoted(SqlNode node) {
    return "`" + sql.label(node) + "`";
  }
}
