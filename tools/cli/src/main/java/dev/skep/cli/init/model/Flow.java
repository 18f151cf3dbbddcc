package dev.skep.cli.init.model;

import static java.util.Objects.requireNonNull;

import dev.skep.cli.init.model.Evaluation.Comparison;
import dev.skep.cli.init.model.Plan.Field;
import dev.skep.cli.init.model.ScriptModel.Step;
import dev.skep.internal.sql.SqlNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The statements that lead to one of a script's final outputs. They can be tested on their own. */
public final class Flow {

  /** A column of an output. */
  public record OutputColumn(String output, int index, String name, Set<Slot> slots) {}

  private final List<Step> steps;
  private final Map<String, List<Slot>> inputs;
  private final List<OutputColumn> columns = new ArrayList<>();
  private final List<Goal> goals = new ArrayList<>();
  private final boolean isSorted;

  Flow(List<Step> steps, Map<String, List<Slot>> inputs, Map<String, List<Field>> outputs) {
    this.steps = steps;
    this.inputs = inputs;
    Step last = steps.get(steps.size() - 1);
    SqlNode root = last.sql().root();
    isSorted =
        outputs.containsKey(ScriptModel.RESULT)
            && root.children().stream().anyMatch(clauses -> clauses.hasChild("TOK_ORDERBY"));
    outputs.forEach(
        (output, fields) -> {
          for (int i = 0; i < fields.size(); i++) {
            Set<Slot> slots = fields.get(i).value().slots();
            columns.add(new OutputColumn(output, i, fields.get(i).name(), slots));
            goals.add(new Goal(new Goal.Fill(output, i), "value", last.sql(), root, slots));
          }
        });
    steps.forEach(step -> goals.addAll(step.goals()));
  }

  /** The columns of each table that it reads or writes, and to which a test can give rows. */
  public Map<String, List<Slot>> inputs() {
    return inputs;
  }

  /** Whether one of its queries reads this table. */
  public boolean reads(String table) {
    return steps.stream().anyMatch(step -> step.compiled().queries.readTables.contains(table));
  }

  /** The text of its statements. */
  public List<String> statements() {
    return steps.stream().map(step -> step.sql().written().text()).toList();
  }

  public List<OutputColumn> columns() {
    return columns;
  }

  public List<Goal> goals() {
    return goals;
  }

  /** Runs the model on rows whose values come from {@link ScriptModel#parse}. */
  public Result run(Map<String, List<List<@Nullable Object>>> given) {
    return new Result(given);
  }

  /** What the flow does with some rows. */
  public final class Result {
    private final Map<String, List<List<@Nullable Object>>> given;
    private final Evaluation trace = new Evaluation(true, false);
    private final IdentityHashMap<CompiledStatement, Evaluation> before = new IdentityHashMap<>();
    private final Map<String, List<List<String>>> outputs;
    private final Map<Goal, Map<String, List<List<String>>>> ofMutants = new HashMap<>();
    private @Nullable Map<String, List<List<String>>> reversed;

    private Result(Map<String, List<List<@Nullable Object>>> given) {
      this.given = given;
      trace.tables.putAll(given);
      outputs = evaluate(trace, null);
    }

    /** Whether the rows meet a goal. */
    public boolean meets(Goal goal) {
      return meets(goal, columns);
    }

    /** Whether they meet it in a test that checks only some columns. */
    public boolean meets(Goal goal, List<OutputColumn> checked) {
      if (outputs.isEmpty()) {
        return false;
      } else if (goal.aim instanceof Goal.Cause cause) {
        return trace.events.contains(cause.event());
      } else if (goal.aim instanceof Goal.Fill fill) {
        return checked.stream()
                .anyMatch(one -> one.index == fill.column() && one.output.equals(fill.output()))
            && rows(fill.output()).stream().anyMatch(row -> !row.get(fill.column()).equals("null"));
      }
      Goal.Kill kill = (Goal.Kill) goal.aim;
      var other =
          ofMutants.computeIfAbsent(
              goal,
              any ->
                  evaluate(
                      new Evaluation(false, false)
                          .after(requireNonNull(before.get(kill.original()))),
                      kill));
      return other.isEmpty()
          || !show(other, checked, false).equals(show(outputs, checked, false))
          || (!show(other, checked, true).equals(show(outputs, checked, true)) && isOrdered());
    }

    /** Whether the script succeeds, and gives the same rows if its input is in reverse. */
    public boolean isRepeatable() {
      return agreesWithReversed(false);
    }

    /** Whether the script's result has an order in which no two rows tie. */
    public boolean isOrdered() {
      return isSorted && agreesWithReversed(true);
    }

    /** Whether the outputs are other than in another run. */
    public boolean differsFrom(Result other) {
      return !outputs.equals(other.outputs);
    }

    /** The rows of an output, as text. */
    public List<List<String>> rows(String output) {
      return outputs.getOrDefault(output, List.of());
    }

    /** The comparisons that the queries have made, in their order. */
    public List<Comparison> comparisons() {
      return trace.comparisons;
    }

    private boolean agreesWithReversed(boolean inOrder) {
      if (reversed == null) {
        Evaluation backwards = new Evaluation(false, true);
        backwards.tables.putAll(given);
        reversed = evaluate(backwards, null);
      }
      return !outputs.isEmpty()
          && show(reversed, columns, inOrder).equals(show(outputs, columns, inOrder));
    }

    /** Runs all statements, or those from a mutant on. Gives no outputs if one of them fails. */
    private Map<String, List<List<String>>> evaluate(Evaluation run, Goal.@Nullable Kill kill) {
      try {
        boolean hasBegun = kill == null;
        for (Step step : steps) {
          boolean isMutated = kill != null && kill.original().equals(step.compiled());
          hasBegun |= isMutated;
          if (run.isTraced) {
            before.put(step.compiled(), new Evaluation(false, false).after(run));
          }
          if (hasBegun) {
            (kill != null && isMutated ? kill.mutant() : step.compiled()).run(run);
          }
        }
        Map<String, List<List<String>>> texts = new LinkedHashMap<>();
        for (OutputColumn column : columns) {
          texts.computeIfAbsent(
              column.output,
              output ->
                  run.inOrder(run.read(output)).stream()
                      .map(row -> row.stream().map(Flow::text).toList())
                      .toList());
        }
        return texts;
      } catch (RuntimeException e) {
        return Map.of();
      }
    }
  }

  /** The rows of the outputs, with only some columns. */
  private static List<String> show(
      Map<String, List<List<String>>> outputs,
      List<OutputColumn> columns,
      boolean keepsResultOrder) {
    List<String> lines = new ArrayList<>();
    outputs.forEach(
        (output, rows) -> {
          List<OutputColumn> own =
              columns.stream().filter(one -> one.output.equals(output)).toList();
          var shown =
              rows.stream()
                  .filter(any -> !own.isEmpty())
                  .map(row -> output + own.stream().map(one -> row.get(one.index)).toList());
          (keepsResultOrder && output.equals(ScriptModel.RESULT) ? shown : shown.sorted())
              .forEach(lines::add);
        });
    return lines;
  }

  /** A test ignores the order in an array if it must, and takes 2.0 for 2. */
  private static String text(@Nullable Object value) {
    if (value instanceof List<?> items) {
      return items.stream().map(String::valueOf).sorted().toList().toString();
    }
    String text = String.valueOf(value);
    return text.endsWith(".0") ? text.substring(0, text.length() - 2) : text;
  }
}
