package dev.skep.coverage.rules;

import static java.util.stream.Collectors.joining;

import dev.skep.coverage.rules.Counts.Count;
import dev.skep.coverage.rules.Probe.Chain;
import dev.skep.coverage.rules.Probe.Item;
import dev.skep.internal.sql.SqlNode;
import dev.skep.sql.internal.query.BlockText;
import dev.skep.sql.internal.query.Expressions;
import dev.skep.sql.internal.query.ParsedSql;
import dev.skep.sql.internal.query.QueryBlock;
import dev.skep.sql.internal.query.Relation;
import dev.skep.sql.internal.query.Tie;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Lists the rules of one block, and writes the probes that measure them. */
final class ProbeWriter {

  /** Errs on the safe side: the word in a name or a string only costs a query. */
  private static final Pattern WINDOW = Pattern.compile("(?i)\\bover\\b");

  private static final Pattern SUBQUERY = Pattern.compile("(?i)\\bselect\\b");

  /** The points in a block at which its rows can be looked at. */
  private enum Stage {
    JOINED,
    FILTERED,
    GROUPED,
    KEPT
  }

  private final QueryBlock block;
  private final ParsedSql sql;
  private final BlockText text;
  private final ExpressionRules expressions;
  private final JoinRules joins;
  private final StatementRules statement;
  private final List<SqlNode> filters;
  private final boolean isGrouped;
  private final boolean isCorrelated;
  private final Map<Stage, List<Item>> stages = new EnumMap<>(Stage.class);
  private final List<Probe> probes = new ArrayList<>();
  private final Map<Rule, Optional<String>> rules = new LinkedHashMap<>();

  ProbeWriter(QueryBlock block, StatementRules statement) {
    this.block = block;
    this.sql = block.sql();
    this.statement = statement;
    this.text = statement.textOf(block);
    this.expressions = new ExpressionRules(block, text, statement);
    this.joins = new JoinRules(block, text, expressions, this::into);
    this.filters = block.conditions().filters();
    this.isGrouped = block.isGrouped();
    this.isCorrelated = !block.outerColumns().isEmpty();

    for (int i = 0; i < block.relations().size(); i++) {
      Relation relation = block.relations().get(i);
      List<SqlNode> join = new ArrayList<>(block.conditions().ofJoin(relation));
      join.add(relation.node());
      if (statement.isNewJoin(join)) {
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

  QueryBlock block() {
    return block;
  }

  /** The probes for some of the rules. */
  List<Probe> probesFor(Predicate<Rule.Id> wanted) {
    Predicate<Item> isWanted =
        item -> item.counts().keySet().stream().map(Rule::id).anyMatch(wanted);
    return probes.stream()
        .filter(probe -> probe.items().stream().anyMatch(isWanted))
        .map(probe -> probe.narrowedTo(isWanted))
        .toList();
  }

  /** Without the tables' columns, a join after a comma cannot be told from a filter. */
  List<Rule> rulesOfPossibleJoins() {
    return block.relations().stream()
        .skip(1)
        .filter(one -> one.columns() == null && text.on(one).isEmpty() && !filters.isEmpty())
        .flatMap(relation -> joins.joinRules(relation).keySet().stream())
        .toList();
  }

  private void addRelation(int index) {
    Relation right = block.relations().get(index);
    if (right.alias().isEmpty()) {
      Rule rule =
          expressions.rule(
              right.node(), Goal.MATCH, "gives rows to " + expressions.quoted(right.node()));
      rules.put(rule, Optional.of("Skep cannot look inside this kind of source"));
      return;
    }
    right.lateralViews().stream()
        .flatMap(ExpressionRules::choicesIn)
        .forEach(choice -> expressions.addArms(choice, at(Stage.JOINED), List.of()));
    joins.probe(index).ifPresent(probes::add);
  }

  private void addClauses() {
    filters.forEach(filter -> expressions.addCondition(filter, at(Stage.JOINED), List.of()));
    block
        .condition("TOK_HAVING")
        .ifPresent(one -> expressions.addCondition(one, at(Stage.GROUPED), List.of()));
    block
        .condition("TOK_QUALIFY")
        .ifPresent(one -> expressions.addCondition(one, at(Stage.KEPT), List.of()));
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
          expressions.addArms(
              node, at(stage), isOutput && stage == Stage.KEPT ? qualified : List.of());
        }
      }
    }
    if (isGrouped) {
      SqlNode shown = block.groupBy().or(block::firstAggregate).orElseThrow();
      addGrouping(shown, block.groupKeys(), "group", Stage.FILTERED);
    }
    Tie.in(block).forEach(tie -> addTie(tie, qualified));
    if (block.isBranch()) {
      SqlNode select = block.select().orElseThrow();
      Rule rule =
          expressions.rule(select, Goal.BRANCH, "gets a row from " + expressions.quoted(select));
      at(Stage.KEPT).add(null, qualified, List.of("1"), Map.of(rule, Counts.rowsWith(1)));
    }
  }

  private void addTie(Tie tie, List<String> qualified) {
    boolean isWindow = Expressions.isWindowed(tie.node());
    String wish = "has two different rows that tie in " + expressions.quoted(tie.node());
    // The first column is NULL for a row that does not come to the sort.
    Count ties =
        rows ->
            Tie.among(rows, 1 + tie.keys().size()).stream()
                .filter(keys -> keys.get(0) != null)
                .count();
    Map<Rule, Count> counts = Map.of(expressions.rule(tie.node(), Goal.TIE, wish), ties);
    BlockText sorted = tie.block().equals(block) ? text : statement.textOf(tie.block());
    List<String> columns = new ArrayList<>(List.of(isCorrelated ? BlockText.OUTER_ROW : "1"));
    columns.addAll(tie.columns(sorted));
    if (tie.block().equals(block)) {
      // The probe works out the whole result again.
      at(Stage.KEPT).add(block.clauses(), isWindow ? List.of() : qualified, columns, counts);
      return;
    }
    List<Item> items = new ArrayList<>();
    into(tie.block(), items, false).add(null, List.of(), columns, counts);
    probes.add(new Probe(sorted.with(), sorted.from(), null, null, null, items));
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
    return Expressions.above(node).anyMatch(expressions::isManyRowCall);
  }

  private void addMergeArms() {
    List<SqlNode> arms = block.clauses().find("TOK_MATCHED", "TOK_NOT_MATCHED");
    StringBuilder taken = new StringBuilder("CASE");
    Map<Rule, Count> counts = new LinkedHashMap<>();
    for (int i = 0; i < arms.size(); i++) {
      SqlNode arm = arms.get(i);
      taken.append(
          " WHEN " + BlockText.marker(0) + (arm.is("TOK_MATCHED") ? " IS NOT NULL" : " IS NULL"));
      taken.append(arm.children().size() > 1 ? " AND " + text.of(arm.child(1)) : "");
      taken.append(" THEN " + i);
      counts.put(
          expressions.rule(arm, Goal.ARM, "takes the arm " + expressions.quoted(arm)),
          Counts.rowsWith(i));
    }
    taken.append(" END");
    at(Stage.JOINED).add(block.clauses(), List.of(), List.of(taken.toString()), counts);
    for (int i = 0; i < arms.size(); i++) {
      for (SqlNode part : arms.get(i).children()) {
        boolean isAction = part.equals(arms.get(i).child(0));
        List<String> guards = isAction ? List.of(taken + " = " + i) : List.of();
        ExpressionRules.choicesIn(part)
            .forEach(choice -> expressions.addArms(choice, at(Stage.JOINED), guards));
      }
    }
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
    Map<Rule, Count> counts = new LinkedHashMap<>();
    if (!keys.isEmpty()) {
      counts.put(
          expressions.rule(node, Goal.SEVERAL_GROUPS, "has several %ss of %s".formatted(noun, by)),
          Counts::setsOfSeveralGroups);
    }
    String where =
        keys.isEmpty() ? "for " + expressions.quoted(node) : "in one %s of %s".formatted(noun, by);
    counts.put(
        expressions.rule(node, Goal.SEVERAL_ROWS, "has several rows " + where),
        Counts::groupsOfSeveralRows);
    List<String> columns = new ArrayList<>(List.of(isCorrelated ? BlockText.OUTER_ROW : "1"));
    keys.forEach(key -> columns.add(text.of(key)));
    at(stage).add(node, List.of(), columns, counts);
  }

  /** Each query costs time, so a filter becomes a guard in the probe before it where it can. */
  private ProbeColumns at(Stage wanted) {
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

  private ProbeColumns into(List<Item> items, boolean needsAllRows) {
    return into(block, items, needsAllRows);
  }

  private ProbeColumns into(QueryBlock probed, List<Item> items, boolean needsAllRows) {
    return (about, guards, columns, counts) -> {
      Optional<String> obstacle = statement.repeatability().obstacle(probed, about);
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
    String where = text.where();
    String windows =
        block.clauses().child("KW_WINDOW").map(one -> "\n" + text.plain(one)).orElse("");
    String clauses =
        switch (stage) {
          case JOINED -> "";
          case FILTERED -> where;
          case GROUPED -> where + text.groupBy();
          case KEPT -> where + text.groupBy() + text.having();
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
    Chain chain = stage == Stage.JOINED && fitsChain(all) ? joins.wholeChain().orElse(null) : null;
    return new Probe(text.with(), text.from() + clauses + windows, fewerRows, null, chain, all);
  }

  /** Whether each column depends only on its own row of the joins, so other rows do it no harm. */
  private boolean fitsChain(List<Item> items) {
    return !isCorrelated
        && block.clauses().children().stream()
            .noneMatch(clause -> clause.is("TOK_LATERAL_VIEW", "TOK_LATERAL_VIEW_OUTER"))
        && items.stream()
            .flatMap(item -> item.columns().stream())
            .noneMatch(WINDOW.asPredicate().or(SUBQUERY.asPredicate()));
  }
}
