package dev.skep.cli.init.rows;

import static java.util.Comparator.comparing;

import dev.skep.cli.init.model.Goal;
import dev.skep.cli.init.model.Slot;
import dev.skep.cli.init.model.Slot.Trait;
import dev.skep.cli.init.rows.InputTables.Trial;
import dev.skep.sql.internal.query.Expressions;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Finds the rows of one flow's tests. It first gets rows through all joins and filters. For each
 * goal that is still open, it then tries changed copies of them, and keeps only what the goal
 * needs.
 */
final class RowSearch {

  /** The rows of one test, and the goals that they must go on meeting. */
  record Draft(Topic topic, Trial trial, List<Goal> goals) {

    /** A NULL or a tie may kill a filter's mutant, but does not show both sides of its boundary. */
    boolean takes(Goal goal) {
      boolean isOdd = topic == Topic.NULLS || topic == Topic.DUPLICATES;
      return !(isOdd && Topic.of(goal) == Topic.FILTERS) && trial.result().meets(goal);
    }
  }

  /** How many rows a test may have beyond the first ones. Nobody would review more. */
  private static final int MAX_ADDED_ROWS = 10;

  private static final int MAX_OUTPUT_ROWS = 40;

  /** The tries are shared among the goals, so that the time grows in step with the script. */
  private static final int TRIES_IN_ALL = 60_000;

  private final InputTables tables;
  private final RowChanges changes;
  private final List<Goal> goals;
  private final int triesPerGoal;
  private final Trial empty;
  private final List<Goal> passed = new ArrayList<>();
  private final List<Trial> found = new ArrayList<>();
  private final List<Draft> drafts = new ArrayList<>();
  private final Trial first;

  RowSearch(InputTables tables) {
    this.tables = tables;
    changes = new RowChanges(tables);
    goals = tables.flow.goals();
    triesPerGoal =
        tables.read().isEmpty() ? 0 : Math.max(60, Math.min(400, TRIES_IN_ALL / goals.size()));
    empty = tables.run(List.of());
    first = firstRows();
  }

  /** The first condition that no row passes, if that keeps all rows from the outputs. */
  Optional<Goal> obstacle() {
    return ofKind("passes")
        .filter(goal -> !passed.contains(goal) && !first.result().differsFrom(empty.result()))
        .findFirst();
  }

  /** The ordinary case first. */
  List<Draft> drafts() {
    changes.keep(first.rows());
    found.add(first);
    drafts.add(new Draft(Topic.ORDINARY, first, new ArrayList<>(passed)));
    if (obstacle().isEmpty()) {
      ofKind("step").forEach(this::prepare);
      ofKind("value").forEach(this::meet);
      goals.stream().filter(Goal::isMutant).filter(Topic::isWorthATest).forEach(this::meet);
      for (int i = drafts.size() - 1; i >= 0; i--) {
        trim(i);
      }
    }
    drafts.sort(comparing(Draft::topic));
    return drafts;
  }

  private Stream<Goal> ofKind(String kinds) {
    return goals.stream().filter(goal -> goal.kind().matches(kinds));
  }

  /** Begins with a plain row in each table, and gets it past one condition after the other. */
  private Trial firstRows() {
    Trial best =
        tables.run(tables.read().stream().map(table -> changes.blank(table, List.of())).toList());
    List<Goal> conditions = ofKind("step").toList();
    for (Goal goal : ofKind("passes").toList()) {
      for (int i = 0; i < 3 * triesPerGoal && !best.result().meets(goal); i++) {
        Trial next = changes.vary(best, goal, i < 40 || changes.chance(40));
        boolean isProgress =
            next.rows().size() == best.rows().size()
                && count(next, conditions) > count(best, conditions);
        boolean isTidy =
            i > 2 * triesPerGoal
                || !tables.repeatsIdentity(next.rows())
                || tables.repeatsIdentity(best.rows());
        if ((isProgress || next.result().meets(goal)) && isTidy && meetsAll(next, passed)) {
          best = next;
        }
      }
      if (best.result().meets(goal)) {
        passed.add(goal);
      }
    }
    boolean comesThrough = best.result().differsFrom(empty.result());
    if (!comesThrough && passed.size() < ofKind("passes").count()) {
      return best;
    }
    return simplify(
        best,
        List.of(),
        trial ->
            meetsAll(trial, passed)
                && (!comesThrough || trial.result().differsFrom(empty.result())));
  }

  private void meet(Goal goal) {
    for (Draft draft : drafts) {
      if (draft.takes(goal)) {
        draft.goals.add(goal);
        return;
      }
    }
    int tries =
        switch (goal.kind()) {
          case "overwrite" -> Math.min(1, triesPerGoal);
          case "group", "null", "arm" -> triesPerGoal / 3;
          default -> triesPerGoal;
        };
    Optional<Trial> trial = search(goal, tries);
    trial.ifPresent(one -> add(goal, one));
  }

  /** Rows that take an arm or make a condition true are good starts for the mutants there. */
  private void prepare(Goal step) {
    if (found.stream().noneMatch(trial -> trial.result().meets(step))) {
      search(step, triesPerGoal / 2).ifPresent(found::add);
    }
  }

  /**
   * It starts from the first rows, or from earlier finds, above all those that came near the goal.
   */
  private Optional<Trial> search(Goal goal, int tries) {
    List<Goal> steps = ofKind("step").filter(step -> step.isNear(goal)).toList();
    List<Trial> near =
        found.stream().filter(trial -> count(trial, steps) > count(first, steps)).toList();
    for (int i = 0; i < tries; i++) {
      List<Trial> starts = near.isEmpty() || changes.chance(30) ? found : near;
      Trial start =
          i < 10 || changes.chance(near.isEmpty() ? 70 : 30) ? first : changes.pick(starts);
      Trial next = changes.vary(start, goal, false);
      // Repeated keys and needless NULLs are the last resort, as they make a test hard to believe.
      boolean mayBeOdd =
          i >= tries / 3
              || Topic.of(goal) == Topic.NULLS
              || Expressions.calls(goal.node(), "isnull", "isnotnull");
      boolean mayRepeat = i >= triesPerGoal / 2 || tables.repeatsIdentity(first.rows());
      Predicate<Trial> isGood =
          trial ->
              (mayBeOdd || !hasOddValue(trial))
                  && (mayRepeat || !tables.repeatsIdentity(trial.rows()))
                  && trial.result().meets(goal)
                  && isSound(trial);
      if (isGood.test(next)) {
        Trial simple = simplify(next, first.rows(), isGood);
        changes.keep(simple.rows());
        return Optional.of(simple);
      }
    }
    return Optional.empty();
  }

  /** Puts the rows into the last test of their topic if they fit there, or else begins another. */
  private void add(Goal goal, Trial trial) {
    found.add(trial);
    boolean repeats = tables.repeatsIdentity(trial.rows()) && !tables.repeatsIdentity(first.rows());
    Topic usual =
        Topic.of(goal) == Topic.ORDINARY && hasOddValue(trial)
            ? Topic.OTHER_VALUES
            : Topic.of(goal);
    Topic topic = repeats ? Topic.DUPLICATES : usual;
    for (int i = drafts.size() - 1; i >= 0; i--) {
      Draft draft = drafts.get(i);
      Set<MadeUpRow> rows = new LinkedHashSet<>(draft.trial.rows());
      rows.addAll(trial.rows());
      if (draft.topic == topic
          && (rows.size() <= first.rows().size() + MAX_ADDED_ROWS || goal.kind().equals("value"))) {
        Trial both = tables.run(List.copyOf(rows));
        if (both.result().meets(goal) && isSound(both) && meetsAll(both, draft.goals)) {
          draft.goals.add(goal);
          drafts.set(i, new Draft(topic, both, draft.goals));
          return;
        }
      }
    }
    drafts.add(
        new Draft(
            topic == Topic.ORDINARY ? Topic.OTHER_VALUES : topic,
            trial,
            new ArrayList<>(List.of(goal))));
  }

  /** Hands over the goals that another test meets too, and drops the rows that only they needed. */
  private void trim(int index) {
    Draft draft = drafts.remove(index);
    for (Goal goal : List.copyOf(draft.goals)) {
      drafts.stream()
          .filter(other -> draft.topic != Topic.ORDINARY && other.takes(goal))
          .findFirst()
          .ifPresent(other -> other.goals.add(draft.goals.remove(draft.goals.indexOf(goal))));
    }
    if (!draft.goals.isEmpty() || draft.topic == Topic.ORDINARY) {
      Trial fewer =
          withFewerRows(
              draft.trial, List.of(), trial -> meetsAll(trial, draft.goals) && isSound(trial));
      drafts.add(index, new Draft(draft.topic, fewer, draft.goals));
    }
  }

  /** Whether rows make a test: some come through, and not too many, whatever their order. */
  boolean isSound(Trial trial) {
    return trial.result().differsFrom(empty.result())
        && (passed.isEmpty() || trial.result().meets(passed.get(passed.size() - 1)))
        && tables.flow.columns().stream()
            .allMatch(
                column ->
                    trial.result().rows(column.output()).size()
                        <= MAX_OUTPUT_ROWS + first.result().rows(column.output()).size())
        && (trial.result().isRepeatable() || !first.result().isRepeatable());
  }

  /** Drops each row, and makes each chosen value plain, where the rows stay good without it. */
  private Trial simplify(Trial start, List<MadeUpRow> fixed, Predicate<Trial> isGood) {
    Trial best = withFewerRows(start, fixed, isGood);
    for (int i = best.rows().size() - 1; i >= 0; i--) {
      MadeUpRow row = best.rows().get(i);
      boolean isShared =
          fixed.contains(row) || found.stream().anyMatch(other -> other.rows().contains(row));
      for (Slot slot : tables.slots(row.table())) {
        if (!isShared && best.rows().get(i).chosen().containsKey(slot)) {
          List<MadeUpRow> rows = new ArrayList<>(best.rows());
          rows.set(i, rows.get(i).withPlain(slot));
          Trial plainer = tables.run(rows);
          if (!isGood.test(plainer) && slot.is(Trait.KEY) && fixed.isEmpty()) {
            changes.replaceKeys(
                rows, 0, row.chosen().get(slot), tables.values.of(rows.get(i), slot));
            plainer = tables.run(rows);
          }
          best = isGood.test(plainer) ? plainer : best;
        }
      }
    }
    return withFewerRows(best, fixed, isGood);
  }

  private Trial withFewerRows(Trial start, List<MadeUpRow> fixed, Predicate<Trial> isGood) {
    Trial best = start;
    for (int i = best.rows().size() - 1; i >= 0; i--) {
      List<MadeUpRow> rows = new ArrayList<>(best.rows());
      if (!fixed.contains(rows.remove(i))) {
        Trial fewer = tables.run(rows);
        best = isGood.test(fewer) ? fewer : best;
      }
    }
    return best;
  }

  /** Whether an added row has a NULL or a negative number. */
  private boolean hasOddValue(Trial trial) {
    return trial.rows().stream()
        .filter(row -> !first.rows().contains(row))
        .flatMap(row -> row.chosen().values().stream())
        .anyMatch(value -> value == null || value.startsWith("-"));
  }

  private static boolean meetsAll(Trial trial, List<Goal> goals) {
    return goals.stream().allMatch(trial.result()::meets);
  }

  private static long count(Trial trial, List<Goal> goals) {
    return goals.stream().filter(trial.result()::meets).count();
  }
}
