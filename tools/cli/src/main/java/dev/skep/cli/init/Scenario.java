package dev.skep.cli.init;

import static java.util.Comparator.comparing;

import dev.skep.coverage.internal.measure.Rule;
import dev.skep.coverage.internal.report.Goal;
import dev.skep.sql.internal.query.Expressions;
import dev.skep.sql.internal.query.Expressions.Arm;
import dev.skep.sql.internal.query.QueryBlock;
import dev.skep.sql.internal.query.Relation;
import dev.skep.internal.sql.SqlNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows that it takes to get one row through a statement, and the conditions on their cells.
 * With a rule, the conditions are changed just enough to meet that rule.
 */
final class Scenario {

  /** A pipeline that joins its own steps again and again would need ever more rows. */
  private static final int MAX_COPIES = 200;

  private final Lineage lineage;
  private final @Nullable Rule rule;
  private final List<DraftRow> rows = new ArrayList<>();
  private final List<QueryCopy> copies = new ArrayList<>();
  private final List<Term> conditions = new ArrayList<>();
  private final List<Term> keys = new ArrayList<>();
  private final List<Cell> unmatched = new ArrayList<>();
  private final List<DraftRow> doubled = new ArrayList<>();
  private @Nullable QueryCopy ruled;
  private List<Term> ruledConditions = List.of();
  private List<Term> ruledKeys = List.of();

  /** Takes a rule of {@code top} or of a query before it, or null for the plain way through. */
  Scenario(Lineage lineage, QueryBlock top, @Nullable Rule rule) {
    this.lineage = lineage;
    this.rule = rule;
    copy(top, null, List.of());
  }

  Lineage lineage() {
    return lineage;
  }

  List<DraftRow> rows() {
    return rows;
  }

  List<QueryCopy> copies() {
    return copies;
  }

  /** What must be true. The rule's own come first. */
  List<Term> conditions() {
    return conditions.stream().filter(Scenario::isOnPresentRows).toList();
  }

  /** Those of the {@link #conditions} that are the rule's own. */
  List<Term> ruledConditions() {
    return ruledConditions.stream().filter(Scenario::isOnPresentRows).toList();
  }

  /** What is grouped, partitioned or joined by. */
  List<Term> keys() {
    return keys;
  }

  /** The keys of the grouping that the rule is about. */
  List<Term> ruledKeys() {
    return ruledKeys;
  }

  /** The keys that must match no row of another scenario. */
  List<Cell> unmatched() {
    return unmatched;
  }

  /** The rows that must come twice. */
  List<DraftRow> doubled() {
    return doubled;
  }

  DraftRow newRow(String table, List<SqlNode> place) {
    DraftRow row = new DraftRow(table, place);
    rows.add(row);
    return row;
  }

  /** Of the sides of a union, the one that leads to the rule, or else the first that reads rows. */
  <T> Optional<T> choose(List<T> choices, Function<T, QueryBlock> block) {
    return choices.stream()
        .filter(any -> copies.size() < MAX_COPIES)
        .min(
            comparing((T one) -> !leadsToRule(block.apply(one)))
                .thenComparing(one -> block.apply(one).relations().isEmpty()));
  }

  /** Gives a query a row, which passes its joins and filters. */
  QueryCopy copy(QueryBlock block, @Nullable QueryCopy outer, List<SqlNode> place) {
    QueryCopy copy = new QueryCopy(this, block, outer, place);
    copies.add(copy);
    Rule own = ruled == null && rule != null && rule.block().equals(block) ? rule : null;
    if (own != null) {
      ruled = copy;
    }
    leaveOutRows(copy, own);
    if (own != null) {
      int before = conditions.size();
      meet(own, copy);
      ruledConditions = List.copyOf(conditions.subList(before, conditions.size()));
      Collections.rotate(conditions, conditions.size() - before);
    }
    for (Relation relation : block.relations()) {
      block.conditions().ofJoin(relation).forEach(on -> require(on, true, copy));
      for (String column : relation.using()) {
        Term key = copy.column(relation, column);
        if (own != null
            && own.goal() == Goal.NULL
            && own.node().parent().equals(Optional.ofNullable(relation.on()))) {
          conditions.add(0, Term.of(key, " IS NULL"));
        } else {
          equate(copy.column(block.conditions().partnerOf(relation), column), key);
        }
      }
    }
    block.conditions().filters().forEach(filter -> require(filter, true, copy));
    Stream.of("TOK_HAVING", "TOK_QUALIFY")
        .flatMap(clause -> block.condition(clause).stream())
        .forEach(one -> require(one, true, copy));
    block.groupKeys().forEach(key -> keys.add(copy.term(key)));
    for (SqlNode node : Expressions.nodes(block.clauses())) {
      if (Expressions.isWindowed(node)) {
        block.partitionKeys(node).forEach(key -> keys.add(copy.term(key)));
      } else if (block.subqueries().getOrDefault(node, List.of()).stream()
          .anyMatch(this::leadsToRule)) {
        copy.subquery(node);
      }
    }
    return copy;
  }

  private boolean leadsToRule(QueryBlock block) {
    return rule != null && ruled == null && lineage.upstream(block).contains(rule.block());
  }

  /**
   * A join that looks for rows with no match gets none, and so does one whose rule asks for that.
   */
  private void leaveOutRows(QueryCopy copy, @Nullable Rule own) {
    QueryBlock block = copy.block();
    List<Relation> relations = block.relations();
    for (int i = 1; i < relations.size(); i++) {
      Relation right = relations.get(i);
      Goal goal = own != null && own.node().equals(right.node()) ? own.goal() : null;
      boolean isNewToMerge = own != null && own.node().is("TOK_NOT_MATCHED");
      if (isNewToMerge || goal == Goal.UNMATCHED_RIGHT) {
        relations.subList(0, i).forEach(left -> copy.rows(left).forEach(DraftRow::leaveOut));
      } else if (goal == Goal.UNMATCHED_LEFT
          || (goal == null && wantsNoMatch(block, right) && !isAboutJoin(own, right))) {
        copy.rows(right).forEach(DraftRow::leaveOut);
      } else {
        continue;
      }
      for (SqlNode on : block.conditions().ofJoin(right)) {
        block
            .conditions()
            .sidesOfKey(on, right)
            .forEach(side -> unmatched.addAll(copy.term(side).cells()));
      }
      for (String column : right.using()) {
        unmatched.addAll(copy.column(right, column).cells());
        unmatched.addAll(copy.column(block.conditions().partnerOf(right), column).cells());
      }
    }
  }

  private boolean isAboutJoin(@Nullable Rule own, Relation right) {
    return own == null
        ? ruled != null && ruled.rows().stream().anyMatch(row -> row.place().contains(right.node()))
        : own.block().columns(own.node()).stream().anyMatch(used -> used.relation().equals(right));
  }

  private static boolean wantsNoMatch(QueryBlock block, Relation right) {
    return right.join() == Relation.Join.ANTI
        || (right.join() == Relation.Join.LEFT
            && block.conditions().filters().stream()
                .filter(filter -> Expressions.calls(filter, "isnull"))
                .flatMap(filter -> block.column(filter.child(1)).stream())
                .anyMatch(column -> column.relation().equals(right)));
  }

  private void meet(Rule own, QueryCopy copy) {
    SqlNode node = own.node();
    QueryBlock block = copy.block();
    switch (own.goal()) {
      case TRUE, FALSE -> requireOutcome(node, own.goal() == Goal.TRUE, copy);
      case NULL -> {
        boolean isSubquery =
            node.is("KW_NOT", "TOK_SUBQUERY_EXPR") && !node.find("TOK_SUBQUERY_EXPR").isEmpty();
        SqlNode tested = isSubquery ? node.find("TOK_SUBQUERY_EXPR").get(0) : node;
        if (!node.is("Identifier")) {
          conditions.add(
              Term.of(
                  copy.term(
                      tested.is("TOK_SUBQUERY_EXPR") && tested.children().size() > 2
                          ? tested.child(2)
                          : node),
                  " IS NULL"));
        }
      }
      case ARM -> takeArm(node, own.arm(), copy);
      case SEVERAL_MATCHES ->
          block.relations().stream()
              .filter(relation -> relation.node().equals(node))
              .forEach(relation -> copy.rows(relation).stream().limit(1).forEach(doubled::add));
      case SEVERAL_ROWS ->
          copy.rows().stream().filter(row -> !row.isLeftOut()).limit(1).forEach(doubled::add);
      case SEVERAL_GROUPS ->
          ruledKeys =
              (Expressions.isWindowed(node) ? block.partitionKeys(node) : block.groupKeys())
                  .stream().map(copy::term).toList();
      default -> {}
    }
  }

  private void takeArm(SqlNode choice, int taken, QueryCopy copy) {
    if (choice.is("TOK_MATCHED", "TOK_NOT_MATCHED")) {
      for (SqlNode arm : copy.block().clauses().find(choice.kind())) {
        arm.children().stream().skip(1).forEach(test -> require(test, arm.equals(choice), copy));
        if (arm.equals(choice)) {
          return;
        }
      }
    }
    List<Arm> arms = Expressions.arms(choice);
    for (int i = 0; i <= taken; i++) {
      SqlNode test = arms.get(i).test();
      if (test == null) {
        break;
      } else if (Expressions.calls(choice, "coalesce", "nvl")) {
        conditions.add(Term.of(copy.term(test), i == taken ? " IS NOT NULL" : " IS NULL"));
      } else if (Expressions.calls(choice, "case")) {
        conditions.add(
            Term.of(copy.term(choice.child(1)), i == taken ? " = " : " <> ", copy.term(test)));
      } else {
        require(test, i == taken, copy);
      }
    }
    SqlNode inner = choice;
    for (SqlNode around : Expressions.above(choice).toList()) {
      List<Arm> outerArms = Expressions.arms(around);
      for (int i = 0; i < outerArms.size(); i++) {
        if (inner.equals(outerArms.get(i).value())) {
          takeArm(around, i, copy);
          return;
        }
      }
      inner = around;
    }
  }

  /** Where one side of AND or OR is enough, the other is set so that it does not decide. */
  private void require(SqlNode node, boolean outcome, QueryCopy copy) {
    if (isRuled(node, copy)) {
      return;
    }
    if (node.is("KW_AND", "KW_OR")) {
      boolean needsBoth = node.is("KW_AND") == outcome;
      Optional<SqlNode> ruledSide =
          node.children().stream()
              .filter(side -> side.all().stream().anyMatch(one -> isRuled(one, copy)))
              .findFirst();
      if (needsBoth) {
        node.children().forEach(side -> require(side, outcome, copy));
      } else {
        require(ruledSide.orElse(node.child(0)), outcome, copy);
      }
    } else if (copy.block().sql().isPrefixNot(node)) {
      require(node.child(0), !outcome, copy);
    } else if (Expressions.isAssertion(node)) {
      require(node.child(1).child(1), true, copy);
    } else {
      requireOutcome(node, outcome, copy);
    }
  }

  private boolean isRuled(SqlNode node, QueryCopy copy) {
    return rule != null
        && copy.equals(ruled)
        && rule.node().equals(node)
        && rule.goal() != Goal.ARM;
  }

  private void requireOutcome(SqlNode node, boolean outcome, QueryCopy copy) {
    if (node.is("KW_NOT") && node.child(0).is("TOK_SUBQUERY_EXPR")) {
      requireOutcome(node.child(0), !outcome, copy);
    } else if (node.is("TOK_SUBQUERY_EXPR") && !node.child(0).children().isEmpty()) {
      if (outcome && node.children().size() > 2) {
        equate(copy.term(node.child(2)), copy.subquery(node).output(0));
      } else if (outcome) {
        copy.subquery(node);
      } else {
        copy.block()
            .columns(node)
            .forEach(used -> unmatched.addAll(copy.term(used.node()).cells()));
      }
    } else if (outcome && node.is("EQUAL", "EQUAL_NS")) {
      equate(copy.term(node.child(0)), copy.term(node.child(1)));
    } else if (!node.is("Identifier")) {
      conditions.add(Term.of(outcome ? "" : "NOT ", copy.term(node)));
    }
  }

  private void equate(Term one, Term other) {
    Term equality = Term.of(one, " = ", other);
    boolean areCells =
        Stream.of(one, other)
            .allMatch(
                side ->
                    side.cell()
                        .filter(cell -> !cell.slot().equals(MadeUpValues.ROW_COUNT))
                        .isPresent());
    if (areCells && isOnPresentRows(equality)) {
      one.cells().get(0).tie(other.cells().get(0));
      keys.add(one);
    } else {
      conditions.add(equality);
    }
  }

  private static boolean isOnPresentRows(Term term) {
    return !term.cells().isEmpty()
        && term.cells().stream().noneMatch(cell -> cell.row().isLeftOut());
  }
}
