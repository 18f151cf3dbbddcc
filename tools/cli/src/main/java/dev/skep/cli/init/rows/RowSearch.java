package dev.skep.cli.init.rows;

import static java.util.Collections.disjoint;
import static java.util.Comparator.comparing;

import dev.skep.cli.init.model.Flow.OutputColumn;
import dev.skep.cli.init.model.Goal;
import dev.skep.cli.init.model.Slot;
import dev.skep.cli.init.rows.InputTables.Trial;
import dev.skep.sql.internal.query.Expressions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
      return !(isOdd && Topic.of(goal) == Topic.FILTERS) && trial.meets(goal);
    }
  }

  /** How many rows a test may have beyond the first ones. Nobody would review more. */
  private static final int MAX_ADDED_ROWS = 10;

  private static final int MAX_OUTPUT_ROWS = 25;

  /** A try takes time in step with the length of the SQL. The goals share this many characters. */
  private static final int CHARACTERS_IN_ALL = 60_000_000;

  private final InputTables tables;
  private final RowChanges changes;
  private final List<Goal> goals;
  private final int tries;
  private final Trial empty;
  private final List<Goal> passed = new ArrayList<>();
  private final List<Trial> found = new ArrayList<>();
  private final List<Draft> drafts = new ArrayList<>();
  private final Trial first;

  RowSearch(InputTables tables) {
    this.tables = tables;
    changes = new RowChanges(tables);
    goals = tables.flow.goals();
    int length = tables.flow.steps().stream().mapToInt(step -> step.sql().sql().length()).sum();
    int share = Math.max(60, Math.min(400, CHARACTERS_IN_ALL / goals.size() / length));
    tries = tables.read().isEmpty() ? 0 : share;
    empty = tables.run(List.of());
    first = firstRows();
  }

  /** The first condition that no row passes, if that keeps all rows from the outputs. */
  Optional<Goal> obstacle() {
    return ofKind(Goal.PASSES).stream()
        .filter(goal -> !passed.contains(goal) && !comesThrough(first))
        .findFirst();
  }

  /** The ordinary case first. */
  List<Draft> drafts() {
    remember(first);
    drafts.add(new Draft(Topic.ORDINARY, first, new ArrayList<>(passed)));
    if (obstacle().isEmpty()) {
      // Rows that make a condition true are good starts for the mutants there.
      for (Goal goal : ofKind(Goal.HOLDS)) {
        if (found.stream().noneMatch(trial -> trial.meets(goal))) {
          search(goal).ifPresent(this::remember);
        }
      }
      ofKind(Goal.FILLS).forEach(this::meet);
      goals.stream().filter(Topic::isWorthATest).forEach(this::meet);
      for (int i = drafts.size() - 1; i >= 0; i--) {
        trim(i);
      }
    }
    drafts.sort(comparing(Draft::topic));
    return drafts;
  }

  private List<Goal> ofKind(String kind) {
    return goals.stream().filter(goal -> goal.kind().equals(kind)).toList();
  }

  private void remember(Trial trial) {
    found.add(trial);
    changes.keep(trial.rows());
  }

  /** Begins with a plain row in each table, and gets it past one condition after the other. */
  private Trial firstRows() {
    Trial best =
        tables.run(tables.read().stream().map(table -> new MadeUpRow(table, 1, Map.of())).toList());
    List<Goal> conditions = ofKind(Goal.HOLDS);
    for (Goal goal : ofKind(Goal.PASSES)) {
      for (int i = 0; i < 3 * tries && !best.meets(goal); i++) {
        Trial next = changes.vary(best, goal, i < 40 || changes.chance(40));
        boolean isProgress =
            next.rows().size() == best.rows().size()
                && count(next, conditions) > count(best, conditions);
        boolean isTidy =
            i > 2 * tries
                || !tables.repeatsIdentity(next.rows())
                || tables.repeatsIdentity(best.rows());
        best = (isProgress || next.meets(goal)) && isTidy && next.meetsAll(passed) ? next : best;
      }
      if (best.meets(goal)) {
        passed.add(goal);
      }
    }
    return comesThrough(best)
        ? simplify(best, List.of(), trial -> trial.meetsAll(passed) && comesThrough(trial))
        : best;
  }

  private void meet(Goal goal) {
    for (Draft draft : drafts) {
      if (draft.takes(goal)) {
        draft.goals.add(goal);
        return;
      }
    }
    (Topic.of(goal) == Topic.EARLIER_ROWS
            ? Optional.of(changes.withEarlierRows(first)).filter(trial -> trial.meets(goal))
            : search(goal))
        .ifPresent(trial -> add(goal, trial));
  }

  /** Starts from the first rows, or from earlier finds, above all those that came near the goal. */
  private Optional<Trial> search(Goal goal) {
    List<Goal> steps =
        ofKind(Goal.HOLDS).stream()
            .filter(step -> !disjoint(step.slots(), goal.slots()) && !first.meets(step))
            .toList();
    Topic topic = Topic.of(goal);
    int limit = goal.kind().matches("group|null|arm") ? tries / 3 : tries;
    for (int i = 0; i < limit; i++) {
      Trial start =
          i < 10 || changes.chance(steps.isEmpty() ? 70 : 30)
              ? first
              : changes.pick(changes.prefer(found, trial -> count(trial, steps) > 0));
      // Repeated keys and needless NULLs are the last resort, as they make a test hard to believe.
      boolean mayBeOdd =
          i >= limit / 3
              || topic == Topic.NULLS
              || Expressions.calls(goal.node(), "isnull", "isnotnull");
      boolean mayRepeat = i >= tries / 2 || tables.repeatsIdentity(first.rows());
      Predicate<Trial> isGood =
          trial ->
              (mayBeOdd || !hasOddValue(trial))
                  && (mayRepeat || !tables.repeatsIdentity(trial.rows()))
                  && trial.meets(goal)
                  && isSound(trial);
      Trial next = changes.vary(start, goal, false);
      if (isGood.test(next)) {
        return Optional.of(simplify(next, first.rows(), isGood));
      }
    }
    return Optional.empty();
  }

  /** Puts the rows into the last test of their topic if they fit there, or else begins another. */
  private void add(Goal goal, Trial trial) {
    remember(trial);
    Topic topic = Topic.of(goal);
    if (tables.repeatsIdentity(trial.rows()) && !tables.repeatsIdentity(first.rows())) {
      topic = Topic.DUPLICATES;
    } else if (topic == Topic.ORDINARY && hasOddValue(trial)) {
      topic = Topic.OTHER_VALUES;
    }
    for (int i = drafts.size() - 1; i >= 0; i--) {
      Draft draft = drafts.get(i);
      List<MadeUpRow> rows =
          Stream.concat(draft.trial.rows().stream(), trial.rows().stream()).distinct().toList();
      if (draft.topic == topic
          && (rows.size() <= first.rows().size() + MAX_ADDED_ROWS || goal.column() != null)) {
        Trial both = tables.run(rows);
        if (both.meets(goal) && isSound(both) && both.meetsAll(draft.goals)) {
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
    for (Draft other : draft.topic == Topic.ORDINARY ? List.<Draft>of() : drafts) {
      draft.goals.removeIf(goal -> other.takes(goal) && other.goals.add(goal));
    }
    if (!draft.goals.isEmpty() || draft.topic == Topic.ORDINARY) {
      Trial fewer =
          withFewerRows(
              draft.trial, List.of(), trial -> trial.meetsAll(draft.goals) && isSound(trial));
      drafts.add(index, new Draft(draft.topic, fewer, draft.goals));
    }
  }

  private boolean comesThrough(Trial trial) {
    return trial.outcome().differsFrom(empty.outcome());
  }

  /** Whether rows make a test: some come through, and not too many, whatever their order. */
  boolean isSound(Trial trial) {
    return comesThrough(trial)
        && (passed.isEmpty() || trial.meets(passed.get(passed.size() - 1)))
        && tables.flow.columns().stream()
            .map(OutputColumn::output)
            .allMatch(
                one ->
                    trial.outcome().rows(one).size()
                        <= MAX_OUTPUT_ROWS + first.outcome().rows(one).size())
        && (trial.outcome().isRepeatable() || !first.outcome().isRepeatable());
  }

  /** Drops each row, and makes each chosen value plain, where the rows stay good without it. */
  private Trial simplify(Trial start, List<MadeUpRow> fixed, Predicate<Trial> isGood) {
    Trial best = withFewerRows(start, fixed, isGood);
    for (int i = best.rows().size() - 1; i >= 0; i--) {
      MadeUpRow row = best.rows().get(i);
      boolean isShared = found.stream().anyMatch(other -> other.rows().contains(row));
      for (Slot slot : tables.slots(row.table())) {
        if (!isShared && row.chosen().containsKey(slot)) {
          List<MadeUpRow> rows = new ArrayList<>(best.rows());
          rows.set(i, rows.get(i).withPlain(slot));
          Trial plainer = tables.run(rows);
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

  private static long count(Trial trial, List<Goal> goals) {
    return goals.stream().filter(trial::meets).count();
  }
}
