package dev.skep.pig.internal.engine;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.TreeMultimap;
import dev.skep.pig.internal.script.LineNumbers;
import dev.skep.pig.internal.script.PigLine;
import dev.skep.pig.internal.script.PigScriptException;
import dev.skep.pig.internal.script.PigSource;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.pig.PigException;
import org.apache.pig.impl.PigContext;
import org.apache.pig.impl.logicalLayer.FrontendException;
import org.apache.pig.newplan.logical.relational.LogicalPlan;

/** Finds the place and the cause in the many layers of one of Pig's exceptions. */
final class PigFailures {
  private static final Pattern FUNCTION =
      Pattern.compile("(?:POUserFunc\\(|error from UDF: )([\\w.$]+)");

  private final PigSource script;
  private final LineNumbers lineNumbers;
  private final PigContext pig;
  private final SetMultimap<String, Integer> callLines = TreeMultimap.create();

  PigFailures(PigSource script, LineNumbers lineNumbers, PigContext pig) {
    this.script = script;
    this.lineNumbers = lineNumbers;
    this.pig = pig;
  }

  /** Notes where a plan calls its functions, in case one of them fails. */
  void beforeRunning(LogicalPlan plan) throws FrontendException {
    callLines.clear();
    new FunctionCalls(plan, callLines).visit();
  }

  PigScriptException explain(Throwable failure) throws IOException {
    List<Throwable> innermostFirst = Lists.reverse(Throwables.getCausalChain(failure));
    Optional<String> refusal = new ParserErrors(lineNumbers, pig).explain(innermostFirst);
    if (refusal.isPresent()) {
      return new PigScriptException(refusal.get(), failure);
    }
    if (failure instanceof PigScriptException ofCommand
        && innermostFirst.stream().noneMatch(DirectLauncher.JobException.class::isInstance)) {
      return ofCommand;
    }
    Throwable cause = cause(innermostFirst);
    String reason =
        cause instanceof PigException ? String.valueOf(cause.getMessage()) : cause.toString();
    List<PigLine> calls = calls(innermostFirst);
    Optional<PigLine> line =
        calls.size() == 1 ? Optional.of(calls.get(0)) : lineNumbers.lineWithPathIn(reason);
    String candidates =
        calls.stream().map(call -> "\n  perhaps at " + call.place()).collect(joining());
    return new PigScriptException(
        line.map(at -> at.explain(reason)).orElse(script.name() + ": " + reason + candidates),
        cause);
  }

  /** The lines that call the function which has failed. */
  private List<PigLine> calls(List<Throwable> innermostFirst) {
    for (Throwable layer : innermostFirst) {
      Matcher function = FUNCTION.matcher(String.valueOf(layer.getMessage()));
      if (layer instanceof PigException && function.find()) {
        // Pig runs an algebraic function as classes nested in it.
        return callLines.entries().stream()
            .filter(
                call ->
                    (function.group(1) + "$")
                        .matches("(.*\\.)?" + Pattern.quote(call.getKey()) + "\\$.*"))
            .flatMap(call -> lineNumbers.line(call.getValue()).stream())
            .distinct()
            .toList();
      }
    }
    return List.of();
  }

  /** What Pig caught, such as a UDF's own exception, or else what Pig itself first threw. */
  private static Throwable cause(List<Throwable> innermostFirst) {
    for (int i = 0; i < innermostFirst.size(); i++) {
      if (innermostFirst.get(i) instanceof PigException) {
        return innermostFirst.get(Math.max(0, i - 1));
      }
    }
    return innermostFirst.get(0);
  }
}
