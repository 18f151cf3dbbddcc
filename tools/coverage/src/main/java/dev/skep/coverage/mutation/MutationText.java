package dev.skep.coverage.mutation;

import static java.util.stream.Collectors.joining;

import dev.skep.coverage.Share;
import dev.skep.coverage.mutation.MutantResult.Status;
import dev.skep.sql.internal.text.Printing;
import dev.skep.sql.internal.text.ScriptText;
import dev.skep.sql.internal.text.TextRange;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** The report for a terminal: each survivor, and then a table. */
final class MutationText {

  private final MutationReport report;

  MutationText(MutationReport report) {
    this.report = report;
  }

  String text() {
    List<String> lines = new ArrayList<>();
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("Script", "Killed", "Missed", "Harmless", "Not compiled", "Score"));
    report
        .byScript()
        .forEach(
            (name, mutants) -> {
              mutants.stream()
                  .map(mutant -> linesAbout(name, mutant))
                  .distinct()
                  .forEach(lines::addAll);
              rows.add(row(name, mutants));
            });
    rows.add(row("Total", report.results().keySet()));
    long notTried = report.count(report.results().keySet(), Status.NOT_TRIED);
    return lines.stream().map(line -> Printing.printable(line) + "\n").collect(joining())
        + (lines.isEmpty() ? "" : "\n")
        + Printing.table(rows)
        + (notTried == 0 ? "" : "Not tried, as the run was stopped: " + notTried + "\n")
        + "Run on "
        + report.hives()
        + ".\n";
  }

  private List<String> linesAbout(String name, Mutant mutant) {
    MutantResult result = report.result(mutant);
    return switch (result.status()) {
      case SURVIVED -> survivor(name, mutant, "no test notices this");
      case UNDECIDED ->
          survivor(name, mutant, "undecided: " + Printing.shortened(result.reason(), 200));
      case NOT_RUN ->
          List.of(
              (result.equals(MutantResult.IN_UNRUN_SCRIPT)
                      ? name
                      : name + ":" + report.script(mutant).position(mutant.statement().offset()))
                  + ": "
                  + result.reason());
      default -> List.of();
    };
  }

  private List<String> row(String name, Collection<Mutant> mutants) {
    Share score = report.score(mutants);
    return Stream.of(
            name,
            score.covered(),
            score.total() - score.covered(),
            report.count(mutants, Status.HARMLESS),
            report.count(mutants, Status.REFUSED),
            score.asPercent())
        .map(String::valueOf)
        .toList();
  }

  /** The lines before and after the change, with a little of what stands around it. */
  private List<String> survivor(String name, Mutant mutant, String verdict) {
    ScriptText script = report.script(mutant);
    TextRange span = mutant.span();
    int line = script.line(span.start());
    int from = script.span(line).start();
    int to = Math.max(span.end(), script.span(script.line(span.end() - 1)).end());
    String before =
        span.start() - from > 50
            ? "..." + script.text().substring(span.start() - 47, span.start())
            : script.text().substring(from, span.start());
    String after = script.text().substring(span.end(), to);
    return List.of(
        "%s:%s: %s (%s)"
            .formatted(name, script.position(span.start()), verdict, mutant.mistake().word()),
        "  - " + Printing.shortened(before + span.of(script.text()) + after, 140),
        "  + " + Printing.shortened(before + mutant.replacement() + after, 140));
  }
}
