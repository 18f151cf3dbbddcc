package dev.skep.cli.init;

import static java.util.Comparator.comparing;

import com.klarna.hiverunner.HiveShell;
import dev.skep.coverage.internal.measure.Rule;
import dev.skep.coverage.internal.report.Goal;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.script.ScriptException;
import dev.skep.sql.internal.query.QueryBlock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a first test: those that go through each statement, and then some for each rule of
 * coverage that is still open. Rows stay only if a run of the script shows that they do their job.
 */
final class RowPlan {

  /** Nobody would review more. */
  private static final int MAX_ROWS = 300;

  private final Survey survey;
  private final MadeUpValues values = new MadeUpValues();
  private final RowMaker maker = new RowMaker(values);
  private final Map<String, Optional<String>> results = new HashMap<>();
  private final List<RowGroup> groups = new ArrayList<>();
  private final Set<Integer> met = new HashSet<>();

  /** The run whose queries the scenarios are made of. */
  private Rehearsal model;

  /** The run with all the rows so far. */
  private Rehearsal latest;

  private @Nullable String firstFailure;

  RowPlan(Survey survey) {
    this.survey = survey;
    model = Rehearsal.of(survey, values, List.of(), any -> false);
    latest = model;
    addPlainWays();
    // A script that checks its input may come further with rows than without.
    while (latest.lineage().tops().size() > model.lineage().tops().size()) {
      model = latest;
      groups.clear();
      addPlainWays();
    }
    // If the script fails on the plainest rows, trying those of each rule would only take long.
    if (!groups.isEmpty() || firstFailure == null) {
      addForOpenRules(true);
      addForOpenRules(false);
    }
  }

  List<RowGroup> groups() {
    return groups;
  }

  /** How the script failed on the first rows that were left out for that. */
  Optional<String> firstFailure() {
    return Optional.ofNullable(firstFailure);
  }

  /** Runs the script on the rows, and measures each rule if asked. */
  Rehearsal rehearse(boolean measures) {
    return Rehearsal.of(survey, values, groups, any -> measures);
  }

  private void addPlainWays() {
    List<RowGroup> ways = new ArrayList<>();
    Set<QueryBlock> passed = new HashSet<>();
    solving(
        solver -> {
          for (QueryBlock top : lastFirst()) {
            if (!passed.contains(top)
                && !(isCheck(top) && passed.containsAll(top.relations().get(0).branches()))) {
              Scenario scenario = new Scenario(model.lineage(), top, null);
              ways.add(0, maker.plainWay(scenario, top, solver));
              scenario.copies().forEach(copy -> passed.add(copy.block()));
            }
          }
        });
    addIfHarmless(ways.stream().filter(way -> !way.rows().isEmpty()).toList());
  }

  private void addForOpenRules(boolean isFirstTry) {
    Map<Integer, RowGroup> added = new LinkedHashMap<>();
    List<RowGroup> all = new ArrayList<>(groups);
    solving(
        solver -> {
          for (int i = 0; i < model.rules().size(); i++) {
            Rule rule = model.rules().get(i);
            boolean hasRoom = all.stream().mapToInt(group -> group.rows().size()).sum() < MAX_ROWS;
            if (!met.contains(i) && hasRoom && !(isFirstTry && comesByItself(rule))) {
              QueryBlock top =
                  lastFirst().stream()
                      .filter(one -> model.lineage().upstream(one).contains(rule.block()))
                      .findFirst()
                      .orElseThrow();
              Scenario scenario = new Scenario(model.lineage(), top, rule);
              RowGroup group =
                  maker.forRule(
                      rule, scenario, top, isFirstTry || comesByItself(rule), all, solver);
              if (!group.rows().isEmpty()) {
                added.put(i, group);
                all.add(group);
              }
            }
          }
        });
    addIfHarmless(List.copyOf(added.values()));

    // Other groups may lean on the rows of one that failed, so the script must confirm this too.
    List<RowGroup> useful = new ArrayList<>(groups);
    added.forEach(
        (rule, group) -> useful.removeIf(one -> one.equals(group) && !met.contains(rule)));
    if (useful.size() < groups.size()) {
      Rehearsal without = Rehearsal.of(survey, values, useful, added::containsKey);
      if (isNoWorse(without)) {
        groups.retainAll(useful);
        met.removeIf(rule -> added.containsKey(rule) && !without.met().contains(rule));
        latest = without;
      }
    }
  }

  /** Rows that are made for other rules have other keys, and so mostly meet these too. */
  private static boolean comesByItself(Rule rule) {
    QueryBlock block = rule.block();
    return rule.goal() == Goal.SEVERAL_GROUPS
        || (rule.goal() == Goal.FALSE
            && (rule.node().is("Identifier")
                || (rule.node().is("EQUAL")
                    && rule.node().children().stream()
                        .allMatch(side -> block.column(side).isPresent()))));
  }

  /** Adds all but the groups with which the script fails, or leaves an output empty. */
  private void addIfHarmless(List<RowGroup> more) {
    Predicate<Integer> isOpen = rule -> !met.contains(rule);
    if (!more.isEmpty() && !addAllOrNone(more, isOpen)) {
      // Measuring costs more than the script, so it waits until the harmful groups are found.
      addHarmlessPart(more);
      var unused = addAllOrNone(List.of(), isOpen);
    }
  }

  /** Takes groups of which one or more do harm. */
  private void addHarmlessPart(List<RowGroup> more) {
    if (more.size() > 1) {
      int middle = more.size() / 2;
      for (List<RowGroup> half :
          List.of(more.subList(0, middle), more.subList(middle, more.size()))) {
        if (!addAllOrNone(half, any -> false)) {
          addHarmlessPart(half);
        }
      }
    }
  }

  private boolean addAllOrNone(List<RowGroup> more, Predicate<Integer> measured) {
    List<RowGroup> all = Stream.concat(groups.stream(), more.stream()).toList();
    Rehearsal tried = Rehearsal.of(survey, values, all, measured);
    boolean isHarmless = isNoWorse(tried);
    if (isHarmless) {
      groups.addAll(more);
      met.addAll(tried.met());
      latest = tried;
    } else if (more.size() == 1 && firstFailure == null) {
      firstFailure = tried.failure().orElse(null);
    }
    return isHarmless;
  }

  private boolean isNoWorse(Rehearsal tried) {
    return tried.failure().isEmpty()
        ? tried.filledOutputs().containsAll(latest.filledOutputs())
        : latest.failure().isPresent()
            && tried.lineage().tops().size() >= latest.lineage().tops().size();
  }

  /** Whether a query is the test's own look at a view that the script defines. */
  private static boolean isCheck(QueryBlock top) {
    return top.sql().script().file() == null;
  }

  /** A later statement takes its rows through the earlier ones. The checks come after all. */
  private List<QueryBlock> lastFirst() {
    List<QueryBlock> tops = new ArrayList<>(model.lineage().tops());
    Collections.reverse(tops);
    tops.sort(comparing(RowPlan::isCheck));
    return tops;
  }

  /** The solver's session has the script's settings and functions. */
  private void solving(Consumer<Solver> work) {
    try (HiveShell shell = survey.startShell()) {
      try {
        shell.forEachStatement(
            survey.script(),
            statement -> {
              HiveStatement kind = Survey.SESSION.session().classify(statement);
              if (!(kind instanceof HiveStatement.Sql sql)
                  || sql.root().is("TOK_CREATEFUNCTION", "TOK_CREATEMACRO")) {
                shell.query(statement);
              }
            });
      } catch (ScriptException ignored) {
        // The rehearsal reports what is wrong with the script.
      }
      // Planning costs more than all else in a query of constants.
      shell.execute("SET hive.cbo.enable=false");
      work.accept(new Solver(shell, values, results));
    }
  }
}
