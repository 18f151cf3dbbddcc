package dev.skep.cli.init.model;

import dev.skep.cli.init.model.Flow.FlowStep;
import dev.skep.cli.init.model.Flow.OutputColumn;
import dev.skep.internal.sql.SqlNode;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a flow, and each of its mutants, does with some rows. */
public final class Outcome {

  /** Values that a condition has compared. */
  public record Comparison(SqlNode node, List<Value> sides) {}

  private final Flow flow;
  private final Supplier<Run> runs;
  private final Run trace;

  /** The rows of each output as text, or nothing if a statement has failed. */
  private final Map<String, List<List<String>>> outputs;

  private final Map<SqlNode, Map<String, List<List<String>>>> ofMutants = new HashMap<>();
  private @Nullable Map<String, List<List<String>>> reversed;

  Outcome(Flow flow, Supplier<Run> runs) {
    this.flow = flow;
    this.runs = runs;
    trace = runs.get();
    outputs = execute(trace, step -> step.sql().root());
  }

  /** Whether the rows meet a goal, in a test that checks these columns. */
  public boolean meets(Goal goal, List<OutputColumn> checked) {
    OutputColumn column = goal.column();
    if (outputs.isEmpty()) {
      return false;
    } else if (column != null) {
      return checked.contains(column)
          && rows(column.output()).stream()
              .anyMatch(row -> !row.get(column.index()).equals("null"));
    } else if (goal.mutant() == null) {
      return trace.passed.contains(goal.node());
    }
    var other =
        ofMutants.computeIfAbsent(
            goal.mutant(),
            mutant ->
                execute(
                    runs.get(),
                    step -> step.sql().equals(goal.sql()) ? mutant : step.sql().root()));
    return !other.equals(outputs)
        && (other.isEmpty()
            || !agreesWith(other, checked, false)
            || (!agreesWith(other, checked, true) && isOrdered()));
  }

  /** Whether the script succeeds, and gives the same rows if its input is in reverse. */
  public boolean isRepeatable() {
    return !outputs.isEmpty() && agreesWith(reversed(), flow.columns(), false);
  }

  /** Whether the script's result has an order in which no two rows tie. */
  public boolean isOrdered() {
    SqlNode last = flow.steps().get(flow.steps().size() - 1).sql().root();
    return outputs.containsKey(ScriptModel.RESULT)
        && last.children().stream().anyMatch(clauses -> clauses.hasChild("TOK_ORDERBY"))
        && agreesWith(reversed(), flow.columns(), true);
  }

  public boolean differsFrom(Outcome other) {
    return !outputs.equals(other.outputs);
  }

  /** The rows of an output, as text. */
  public List<List<String>> rows(String output) {
    return outputs.getOrDefault(output, List.of());
  }

  public List<Comparison> comparisons() {
    return trace.comparisons;
  }

  private Map<String, List<List<String>>> reversed() {
    if (reversed == null) {
      Run backwards = runs.get();
      backwards.isReversed = true;
      reversed = execute(backwards, step -> step.sql().root());
    }
    return reversed;
  }

  private Map<String, List<List<String>>> execute(Run run, Function<FlowStep, SqlNode> statement) {
    Map<String, List<List<String>>> texts = new LinkedHashMap<>();
    try {
      flow.steps().forEach(step -> run.execute(statement.apply(step), step.database()));
      for (OutputColumn column : flow.columns()) {
        texts.computeIfAbsent(
            column.output(),
            output ->
                run.inOrder(run.read(output).values()).stream()
                    .map(row -> row.stream().map(Value::toString).toList())
                    .toList());
      }
      return texts;
    } catch (RuntimeException e) {
      return Map.of();
    }
  }

  private boolean agreesWith(
      Map<String, List<List<String>>> other, List<OutputColumn> checked, boolean inOrder) {
    for (String output : outputs.keySet()) {
      List<OutputColumn> own = checked.stream().filter(one -> one.output().equals(output)).toList();
      Function<List<List<String>>, List<String>> shown =
          rows -> {
            var lines =
                rows.stream()
                    .map(row -> own.stream().map(one -> row.get(one.index())).toList().toString());
            return (inOrder && output.equals(ScriptModel.RESULT) ? lines : lines.sorted()).toList();
          };
      if (!own.isEmpty()
          && !shown
              .apply(rows(output))
              .equals(shown.apply(other.getOrDefault(output, List.of())))) {
        return false;
      }
    }
    return true;
  }
}
