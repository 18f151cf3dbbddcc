package dev.skep.coverage.internal.report;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;

import dev.skep.coverage.internal.report.CoverageRecorder.Entry;
import dev.skep.coverage.internal.report.Finding.Identity;
import dev.skep.sql.internal.query.ScriptFiles;
import dev.skep.sql.internal.text.ScriptText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a run found in each script, in the order of their names. */
public record CoverageReport(List<CoverageReport.ScriptCoverage> scripts) {

  /**
   * One script.
   *
   * @param findings those that count, in the order of the text
   * @param excused the gaps that a comment in the script calls unreachable
   */
  public record ScriptCoverage(
      String name, ScriptText text, List<Finding> findings, List<Finding> excused) {

    Share share() {
      return Share.of(findings.stream());
    }

    List<Finding> gaps() {
      return findings.stream().filter(finding -> finding.hits() == 0).toList();
    }

    boolean isNeverRun() {
      return share().covered() == 0
          && findings.stream().allMatch(one -> one.goal() == Goal.STATEMENT);
    }

    int lineOf(Finding finding) {
      return text.line(finding.span().start());
    }

    /** All but the statements, by the line on which they begin. */
    SortedMap<Integer, List<Finding>> rulesByLine() {
      return findings.stream()
          .filter(finding -> finding.goal() != Goal.STATEMENT)
          .collect(groupingBy(this::lineOf, TreeMap::new, Collectors.toList()));
    }

    /** How often each line ran. One in no statement under test counts once if it met a rule. */
    SortedMap<Integer, Long> runsByLine() {
      SortedMap<Integer, Long> runs = new TreeMap<>();
      for (Finding statement : findings) {
        if (statement.goal() == Goal.STATEMENT) {
          IntStream.rangeClosed(lineOf(statement), text.line(statement.span().end() - 1))
              .filter(text::hasCode)
              .forEach(line -> runs.merge(line, statement.hits(), Math::min));
        }
      }
      for (Finding gap : gaps()) {
        if (gap.goal() == Goal.TEMPLATE && gap.obstacle() == null) {
          // The statement around a branch has run, but without these lines.
          IntStream.rangeClosed(lineOf(gap), text.line(gap.span().end() - 1))
              .filter(line -> text.hasCode(line) && gap.span().contains(text.span(line)))
              .forEach(line -> runs.put(line, 0L));
        }
      }
      rulesByLine()
          .forEach(
              (line, rules) -> {
                boolean isMet = rules.stream().anyMatch(rule -> rule.hits() > 0);
                runs.putIfAbsent(line, isMet ? 1L : 0L);
              });
      return runs;
    }
  }

  static CoverageReport of(List<Entry> entries, List<Path> folders) {
    Map<String, String> texts = new TreeMap<>();
    Map<String, Map<Identity, Finding>> findings = new HashMap<>();
    Set<String> known = new HashSet<>();
    for (Entry entry : entries) {
      known.add(entry.file());
      if (entry.text() != null) {
        texts.put(entry.file(), entry.text());
      }
      if (entry.finding() != null) {
        findings
            .computeIfAbsent(entry.file(), file -> new TreeMap<>(Identity.ORDER))
            .merge(entry.finding().identity(), entry.finding(), Finding::plus);
      }
    }
    List<ScriptCoverage> scripts = new ArrayList<>();
    texts.forEach(
        (file, text) ->
            scripts.add(script(file, text, findings.getOrDefault(file, Map.of()).values())));
    for (Path file : UnrunScripts.find(texts.keySet(), folders)) {
      if (!known.contains(file.toString())) {
        String text = UnrunScripts.textOf(file);
        scripts.add(script(file.toString(), text, UnrunScripts.statementsIn(text)));
      }
    }
    scripts.removeIf(script -> script.findings.isEmpty() && script.excused.isEmpty());
    scripts.sort(comparing(ScriptCoverage::name));
    return new CoverageReport(scripts);
  }

  private static ScriptCoverage script(String file, String source, Collection<Finding> findings) {
    ScriptText text = new ScriptText(source);
    Predicate<Finding> isExcused =
        one ->
            one.hits() == 0 && text.isMarked(one.span().start(), "unreachable", one.goal().word());
    return new ScriptCoverage(
        ScriptFiles.shortName(file),
        text,
        findings.stream().filter(isExcused.negate()).toList(),
        findings.stream().filter(isExcused).toList());
  }

  public Share total() {
    return Share.of(scripts.stream().flatMap(script -> script.findings.stream()));
  }

  /** The table that the terminal and the page show: headings, a row for each script, the total. */
  List<List<String>> table() {
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        Stream.of(List.of("Script"), Goal.headings(), List.of("Covered"))
            .flatMap(List::stream)
            .toList());
    scripts.forEach(script -> rows.add(row(script.name, script.findings)));
    rows.add(row("Total", scripts.stream().flatMap(script -> script.findings.stream()).toList()));
    return rows;
  }

  private static List<String> row(String name, List<Finding> findings) {
    List<String> cells = new ArrayList<>(List.of(name));
    for (String heading : Goal.headings()) {
      cells.add(
          Share.of(findings.stream().filter(one -> one.goal().heading().equals(heading)))
              .toString());
    }
    cells.add(Share.of(findings.stream()).asPercent());
    return cells;
  }
}
