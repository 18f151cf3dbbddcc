package dev.skep.coverage.internal.measure;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.skep.coverage.internal.measure.Probe.Item;
import dev.skep.coverage.internal.report.Goal;
import dev.skep.coverage.internal.sql.Expressions;
import dev.skep.coverage.internal.sql.Expressions.Arm;
import dev.skep.coverage.internal.sql.Nullability;
import dev.skep.coverage.internal.sql.ParsedSql;
import dev.skep.coverage.internal.sql.QueryBlock;
import dev.skep.coverage.internal.sql.Relation;
import dev.skep.internal.sql.SqlNode;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists the rules of one block, and writes the probes that measure them. */
final class ProbeWriter {

  /** Errs on the safe side: the word in a name or a string only costs a query. */
  private static final Pattern WINDOW = Pattern.compile("(?i)\\bover\\b");

  /** The points in a block at which its rows can be looked at. */
  private enum Stage {
    JOINED,
    FILTERED,
    GROUPED,
    KEPT
  }

  /**
   * Takes the columns of an item, which are worked out only where all its guards are true, and the
   * expression that they repeat, if any.
   */
  private interface Destination {
    void add(
        @Nullable SqlNode about,
        List<String> guards,
        List<String> columns,
        Map<Rule, ToLongFunction<List<List<@Nullable Object>>>> counts);
  }

  private final QueryBlock block;
  private final ParsedSql sql;
  private final BlockText text;
  private final Nullability nullability;
  private final Repeatability repeatability;
  private final List<SqlNode> filters;
  private final boolean isGrouped;
  private final boolean isCorrelated;
  private final Map<Stage, List<Item>> stages = new EnumMap<>(Stage.class);
  private final List<Probe> probes = new ArrayList<>();
  private final Map<Rule, Optional<String>> rules = new LinkedHashMap<>();

  /** Takes the joins that are measured already, as the targets of one insert share them. */
  ProbeWriter(
      QueryBlock block, Nullability nullability, Repeatability repeatability, Set<SqlNode> joins) {
    this.block = block;
    this.sql = block.sql();
    this.text = new BlockText(block);
    this.nullability = nullability;
    this.repeatability = repeatability;
    this.filters = block.filters();
    this.isGrouped = block.isGrouped();
    this.isCorrelated = !block.outerColumns().isEmpty();

    for (int i = 0; i < block.relations().size(); i++) {
      if (joins.add(block.relations().get(i).node())) {
        addRelation(i);
      }
    }
    if (block.clauses().is("TOK_MERGE")) {
      addMergeArms();
    } else {
      addClauses();
    }
    stages.forEach((stage, items) -> probes.add(probe(stage, items)));
  }

  /** Each rule, with the reason why no probe can measure it, if there is one. */
  Map<Rule, Optional<String>> rules() {
    return rules;
  }

  List<Probe> probes() {
    return probes;
  }

  private void addClauses() {
    filters.forEach(filter -> addCondition(filter, at(Stage.JOINED), List.of()));
    block.condition("TOK_HAVING").ifPresent(one -> addCondition(one, at(Stage.GROUPED), List.of()));
    block.condition("TOK_QUALIFY").ifPresent(one -> addCondition(one, at(Stage.KEPT), List.of()));
    List<String> qualified = block.condition("TOK_QUALIFY").map(text::of).stream().toList();
    Set<List<String>> partitions = new HashSet<>();
    for (SqlNode clause : block.clauses().children()) {
      for (SqlNode node : Expressions.nodes(clause)) {
        if (Expressions.isWindowed(node)) {
          addWindow(node, partitions);
        }
        if (!Expressions.arms(node).isEmpty() && !isInJoinCondition(node)) {
          boolean isOutput = clause.is("TOK_SELECT", "TOK_SELECTDI") && !isInManyRowCall(node);
          Stage stage = stageOf(node, clause);
          addArms(node, at(stage), isOutput && stage == Stage.KEPT ? qualified : List.of());
        }
      }
    }
    if (isGrouped) {
      SqlNode shown = block.groupBy().or(block::firstAggregate).orElseThrow();
      addGrouping(shown, block.groupKeys(), "group", Stage.FILTERED);
    }
    if (block.isBranch()) {
      SqlNode select = block.select().orElseThrow();
      Rule rule = new Rule(block, select, Goal.BRANCH, "gets a row from " + quoted(select));
      at(Stage.KEPT).add(null, qualified, List.of("1"), Map.of(rule, Counts.rowsWith(1)));
    }
  }

  private Stage stageOf(SqlNode node, SqlNode clause) {
    if (clause.is("TOK_WHERE", "TOK_LATERAL_VIEW", "TOK_LATERAL_VIEW_OUTER")) {
      return Stage.JOINED;
    }
    if (Expressions.above(node).anyMatch(block::isAggregate) || isInGroupKey(node)) {
      return Stage.FILTERED;
    }
    return clause.is("TOK_HAVING") ? Stage.GROUPED : Stage.KEPT;
  }

  /** Hive knows a key again by its tree, wherever it is repeated. */
  private boolean isInGroupKey(SqlNode node) {
    return block.groupKeys().stream()
        .anyMatch(
            key ->
                Stream.concat(Stream.of(node), Expressions.above(node))
                    .anyMatch(up -> up.toString().equalsIgnoreCase(key.toString())));
  }

  private boolean isInJoinCondition(SqlNode node) {
    return Expressions.above(node).anyMatch(up -> up.is("TOK_WHERE"))
        && Stream.concat(Stream.of(node), Expressions.above(node)).noneMatch(filters::contains);
  }

  private boolean isInManyRowCall(SqlNode node) {
    return Expressions.above(node).anyMatch(this::isManyRowCall);
  }

  private boolean isManyRowCall(SqlNode node) {
    return block.isAggregate(node) || Expressions.isWindowed(node);
  }

  private void addCondition(SqlNode condition, Destination to, List<String> guards) {
    for (SqlNode node : Expressions.below(condition, this::joinsConditions)) {
      boolean isName = node.is("Identifier");
      if (!joinsConditions(node) && !isName && !isAlwaysTheSame(node)) {
        addOutcomes(
            node, quoted(node), text.of(node), nullability.canBeNull(node, block), to, guards);
      }
    }
  }

  /** The NOT of {@code x NOT IN (...)} is a part of one condition, which begins before it. */
  private boolean joinsConditions(SqlNode node) {
    return node.is("KW_AND", "KW_OR")
        || (node.is("KW_NOT")
            && sql.span(node).start() < sql.span(node.child(0)).start()
            && sql.words(sql.span(node)).get(0).text().matches("(?i)not|!"))
        || Expressions.isAssertion(node)
        || Expressions.calls(node, "assert_true");
  }

  /** Such as {@code 1 = 1}. Tests can change a variable, or the clock. */
  private boolean isAlwaysTheSame(SqlNode condition) {
    return condition
            .find("TOK_TABLE_OR_COL", "TOK_QUERY", "TOK_FUNCTION", "TOK_FUNCTIONSTAR")
            .isEmpty()
        && sql.inScript(sql.span(condition)).of(sql.script().text()).equals(sql.text(condition));
  }

  private void addOutcomes(
      SqlNode node,
      String label,
      String condition,
      boolean canBeNull,
      Destination to,
      List<String> guards) {
    Map<Rule, ToLongFunction<List<List<@Nullable Object>>>> counts = new LinkedHashMap<>();
    counts.put(new Rule(block, node, Goal.TRUE, "makes " + label + " true"), Counts.rowsWith(1));
    counts.put(new Rule(block, node, Goal.FALSE, "makes " + label + " false"), Counts.rowsWith(0));
    if (canBeNull) {
      counts.put(new Rule(block, node, Goal.NULL, "makes " + label + " NULL"), Counts.rowsWith(2));
    }
    String outcome = "coalesce(CAST(CAST(%s AS BOOLEAN) AS INT), 2)".formatted(condition);
    to.add(node, guards, List.of(outcome), counts);
  }

  private void addArms(SqlNode choice, Destination to, List<String> guards) {
    Map<Rule, ToLongFunction<List<List<@Nullable Object>>>> counts = new LinkedHashMap<>();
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
      counts.put(
          new Rule(block, choice, requireNonNullElse(shown, choice), Goal.ARM, i, wish),
          Counts.rowsWith(i));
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

  private void addMergeArms() {
    List<SqlNode> arms = block.clauses().find("TOK_MATCHED", "TOK_NOT_MATCHED");
    StringBuilder taken = new StringBuilder("CASE");
    Map<Rule, ToLongFunction<List<List<@Nullable Object>>>> counts = new LinkedHashMap<>();
    for (int i = 0; i < arms.size(); i++) {
      SqlNode arm = arms.get(i);
      taken.append(
          " WHEN " + BlockText.marker(0) + (arm.is("TOK_MATCHED") ? " IS NOT NULL" : " IS NULL"));
      taken.append(arm.children().size() > 1 ? " AND " + text.of(arm.child(1)) : "");
      taken.append(" THEN " + i);
      counts.put(
          new Rule(block, arm, arm, Goal.ARM, i, "takes the arm " + quoted(arm)),
          Counts.rowsWith(i));
    }
    taken.append(" END");
    at(Stage.JOINED).add(block.clauses(), List.of(), List.of(taken.toString()), counts);
    for (int i = 0; i < arms.size(); i++) {
      for (SqlNode part : arms.get(i).children()) {
        boolean isAction = part.equals(arms.get(i).child(0));
        List<String> guards = isAction ? List.of(taken + " = " + i) : List.of();
        choicesIn(part).forEach(choice -> addArms(choice, at(Stage.JOINED), guards));
      }
    }
  }

  private static Stream<SqlNode> choicesIn(SqlNode expression) {
    return Expressions.nodes(expression).stream().filter(node -> !Expressions.arms(node).isEmpty());
  }

  private void addWindow(SqlNode call, Set<List<String>> measured) {
    List<SqlNode> keys = block.partitionKeys(call);
    if (measured.add(keys.stream().map(SqlNode::toString).toList())) {
      addGrouping(call, keys, "partition", Stage.KEPT);
    }
  }

  private void addGrouping(SqlNode node, List<SqlNode> allKeys, String noun, Stage stage) {
    List<SqlNode> keys =
        allKeys.stream()
            .filter(key -> !key.find("TOK_TABLE_OR_COL", "TOK_FUNCTIONSTAR").isEmpty())
            .toList();
    String by = keys.stream().map(sql::label).collect(joining(", ", "`", "`"));
    Map<Rule, ToLongFunction<List<List<@Nullable Object>>>> counts = new LinkedHashMap<>();
    if (!keys.isEmpty()) {
      counts.put(
          new Rule(block, node, Goal.SEVERAL_GROUPS, "has several %ss of %s".formatted(noun, by)),
          Counts::setsOfSeveralGroups);
    }
    String where = keys.isEmpty() ? "for " + quoted(node) : "in one %s of %s".formatted(noun, by);
    counts.put(
        new Rule(block, node, Goal.SEVERAL_ROWS, "has several rows " + where),
        Counts::groupsOfSeveralRows);
    List<String> columns = new ArrayList<>(List.of(isCorrelated ? BlockText.OUTER_ROW : "1"));
    keys.forEach(key -> columns.add(text.of(key)));
    at(stage).add(node, List.of(), columns, counts);
  }

  /** A full join of a relation with those before it shows the unmatched rows of both sides. */
  private void addRelation(int index) {
    Relation right = block.relations().get(index);
    if (right.alias().isEmpty()) {
      Rule rule =
          new Rule(block, right.node(), Goal.MATCH, "gives rows to " + quoted(right.node()));
      rules.put(rule, Optional.of("Skep cannot look inside this kind of source"));
      return;
    }
    right.lateralViews().stream()
        .flatMap(ProbeWriter::choicesIn)
        .forEach(choice -> addArms(choice, at(Stage.JOINED), List.of()));
    String on = text.on(right);
    if (on.isEmpty()) {
      return;
    }
    String leftRow =
        IntStream.range(0, index)
            .filter(i -> !block.relations().get(i).join().hidesRight())
            .mapToObj(BlockText::marker)
            .collect(joining(", ", "nullif(concat_ws(',', ", "), '')"));
    String paired = "%s IS NOT NULL AND %s IS NOT NULL".formatted(leftRow, BlockText.marker(index));
    List<String> pair =
        List.of(leftRow, BlockText.marker(index), "IF(%s AND %s, 1, 0)".formatted(paired, on));
    List<Item> items = new ArrayList<>(List.of(new Item(pair.subList(0, 2), Map.of(), false)));
    into(items, false).add(right.node(), List.of(), pair, joinRules(right));
    for (SqlNode condition : block.joinConditions(right)) {
      addJoinCondition(condition, right, pair, paired, items);
      choicesIn(condition).forEach(choice -> addArms(choice, into(items, true), List.of(paired)));
    }
    for (int i = 0; i < right.using().size(); i++) {
      String column = right.using().get(i);
      addOutcomes(
          requireNonNull(right.on()).child(i),
          "`USING (" + column + ")`",
          text.usingEquality(right, column),
          true,
          into(items, true),
          List.of(paired));
    }
    String pairs = text.from(index, true) + "\nFULL JOIN " + text.marked(index) + " ON ";
    probes.add(new Probe(text.with(), pairs + on, null, pairs + "1 = 1", items));
  }

  /**
   * Most conditions need a second query, of all pairs. But the outcomes of a key, which compares
   * one side with the other, follow from the join itself: NULL always, and all if it stands alone.
   */
  private void addJoinCondition(
      SqlNode condition, Relation right, List<String> pair, String paired, List<Item> items) {
    List<SqlNode> sides = block.sidesOfKey(condition, right);
    Destination split =
        (about, guards, columns, counts) -> {
          Map<Rule, ToLongFunction<List<List<@Nullable Object>>>> derived = new LinkedHashMap<>();
          Map<Rule, ToLongFunction<List<List<@Nullable Object>>>> rest = new LinkedHashMap<>();
          counts.forEach(
              (rule, count) -> {
                if (rule.goal() == Goal.NULL) {
                  derived.put(rule, Counts::pairsWithNull);
                } else if (block.joinConditions(right).size() > 1) {
                  rest.put(rule, count);
                } else {
                  derived.put(
                      rule, rule.goal() == Goal.TRUE ? Counts::matches : Counts::pairsThatDiffer);
                }
              });
          List<String> withNulls = new ArrayList<>(pair);
          sides.forEach(side -> withNulls.add("IF(" + text.of(side) + " IS NULL, 1, 0)"));
          into(items, false).add(about, List.of(), withNulls, derived);
          into(items, true).add(about, guards, columns, rest);
        };
    addCondition(condition, sides.isEmpty() ? into(items, true) : split, List.of(paired));
  }

  private Map<Rule, ToLongFunction<List<List<@Nullable Object>>>> joinRules(Relation right) {
    Relation left = block.partnerOf(right);
    boolean isSelfJoin = left.name().equals(right.name());
    String one = isSelfJoin ? left.alias() : left.name();
    String other = isSelfJoin ? right.alias() : right.name();
    Function<String, String> has = wish -> "has a row of " + wish.formatted(one, other);
    SqlNode node = right.node();
    Map<Rule, ToLongFunction<List<List<@Nullable Object>>>> counts = new LinkedHashMap<>();
    counts.put(
        new Rule(block, node, Goal.MATCH, has.apply("%s with a match in %s")), Counts::matches);
    counts.put(
        new Rule(block, node, Goal.UNMATCHED_LEFT, has.apply("%s without a match in %s")),
        pairs -> Counts.unmatched(pairs, 0));
    counts.put(
        new Rule(block, node, Goal.UNMATCHED_RIGHT, has.apply("%2$s without a match in %1$s")),
        pairs -> Counts.unmatched(pairs, 1));
    // Hive refuses a MERGE in which a row of the target has several.
    if (!block.clauses().is("TOK_MERGE")) {
      counts.put(
          new Rule(block, node, Goal.SEVERAL_MATCHES, has.apply("%s or %s with several matches")),
          Counts::severalMatches);
    }
    return counts;
  }

  /** Each query costs time, so a filter becomes a guard in the probe before it where it can. */
  private Destination at(Stage wanted) {
    return (about, guards, columns, counts) -> {
      boolean hasWindow =
          Stream.concat(guards.stream(), columns.stream()).anyMatch(WINDOW.asPredicate());
      if (isCorrelated && wanted.compareTo(Stage.GROUPED) >= 0 && (isGrouped || hasWindow)) {
        String reason = "it follows a grouping or a window in a correlated subquery";
        counts.keySet().forEach(rule -> rules.put(rule, Optional.of(reason)));
        return;
      }
      Stage stage = wanted == Stage.KEPT && !isGrouped ? Stage.FILTERED : wanted;
      List<String> all = new ArrayList<>(guards);
      if (stage == Stage.KEPT || stage == Stage.FILTERED) {
        List<SqlNode> filter =
            stage == Stage.KEPT ? block.condition("TOK_HAVING").stream().toList() : filters;
        // A window would take in the rows that a guard is to keep out.
        if (filter.isEmpty()
            || (!hasWindow && filter.stream().allMatch(one -> one.find("TOK_QUERY").isEmpty()))) {
          stage = stage == Stage.KEPT ? Stage.GROUPED : Stage.JOINED;
          all.addAll(0, filter.isEmpty() ? List.of() : List.of(text.allOf(filter)));
        }
      }
      into(stages.computeIfAbsent(stage, any -> new ArrayList<>()), wanted == Stage.JOINED)
          .add(about, all, columns, counts);
    };
  }

  private Destination into(List<Item> items, boolean needsAllRows) {
    return (about, guards, columns, counts) -> {
      Optional<String> obstacle = repeatability.obstacle(block, about);
      counts.keySet().forEach(rule -> rules.put(rule, obstacle));
      if (obstacle.isEmpty() && !counts.isEmpty()) {
        String open =
            guards.stream().map(guard -> "CASE WHEN " + guard + " THEN ").collect(joining());
        String close = " END".repeat(guards.size());
        items.add(
            new Item(
                columns.stream().map(column -> open + column + close).toList(),
                counts,
                needsAllRows));
      }
    };
  }

  private Probe probe(Stage stage, List<Item> items) {
    String where = filters.isEmpty() ? "" : "\nWHERE " + text.allOf(filters);
    String having = block.condition("TOK_HAVING").map(one -> "\nHAVING " + text.of(one)).orElse("");
    String windows =
        block.clauses().child("KW_WINDOW").map(one -> "\n" + text.plain(one)).orElse("");
    String clauses =
        switch (stage) {
          case JOINED -> "";
          case FILTERED -> where;
          case GROUPED -> where + text.groupBy();
          case KEPT -> where + text.groupBy() + having;
        };
    String fewerRows =
        stage == Stage.JOINED && !where.isEmpty() ? text.from() + where + windows : null;
    List<Item> all = new ArrayList<>(items);
    if (stage.compareTo(Stage.GROUPED) >= 0) {
      // With no GROUP BY, only an aggregate makes the rows into one group.
      all.add(new Item(List.of("count(*)"), Map.of(), false));
    }
    if (!windows.isEmpty()) {
      // Hive refuses a named window in a query with no window function.
      all.add(new Item(List.of("row_number() OVER ()"), Map.of(), false));
    }
    return new Probe(text.with(), text.from() + clauses + windows, fewerRows, null, all);
  }

  private String quoted(SqlNode node) {
    return "`" + sql.label(node) + "`";
  }
}
