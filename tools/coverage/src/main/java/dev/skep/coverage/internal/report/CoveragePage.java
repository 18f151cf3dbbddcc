package dev.skep.coverage.internal.report;

import static java.util.stream.Collectors.groupingBy;

import dev.skep.coverage.internal.report.CoverageReport.ScriptCoverage;
import dev.skep.sql.internal.text.Printing;
import dev.skep.sql.internal.text.TextRange;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** One page with the table and each script's source. It has no code, and loads nothing. */
final class CoveragePage {
  private static final String HEAD =
      """
      <!DOCTYPE html>
      <html lang="en">
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
      <title>SQL coverage</title>
      <style>
      body { font: 15px/1.45 system-ui, sans-serif; color: #1f2328; max-width: 72rem; margin: 1.5rem auto; padding: 0 1rem }
      h1 { font-size: 1.5rem } h2 { font-size: 1.1rem; margin: 1.8rem 0 .5rem } h2 small { color: #59636e; font-weight: 400 }
      table { border-collapse: collapse; width: 100% } a { color: #0969da }
      .sum td, .sum th { padding: .25rem .6rem; text-align: right; border-bottom: 1px solid #d1d9e0 }
      .sum td:first-child, .sum th:first-child { text-align: left } .sum tr:last-child { font-weight: 600 }
      .source { border: 1px solid #d1d9e0 }
      .source td { font: 13px/1.5 ui-monospace, monospace; padding: 0 .6rem; vertical-align: top; white-space: pre-wrap; overflow-wrap: anywhere }
      .source td:first-child { width: 1%; white-space: pre; text-align: right; color: #59636e; user-select: none }
      .full { background: #dafbe1 } .part { background: #fff8c5 } .none { background: #ffebe9 }
      mark { background: #ffc1ba; border-radius: 2px }
      .source .note td:last-child { font-family: system-ui, sans-serif; color: #b3261e; padding-left: 2rem }
      .source .aside td:last-child { color: #59636e }
      </style>
      """;

  private CoveragePage() {}

  static String of(CoverageReport report) {
    StringBuilder page = new StringBuilder(HEAD);
    page.append("<h1>SQL coverage: " + report.total().asPercent() + "</h1>\n<table class=sum>\n");
    List<List<String>> rows = report.table();
    for (int i = 0; i < rows.size(); i++) {
      String name = Printing.inMarkup(rows.get(i).get(0));
      String cell = i == 0 ? "<th>" : "<td>";
      boolean isScript = i > 0 && i < rows.size() - 1;
      page.append("<tr>" + cell + (isScript ? "<a href=#s" + i + ">" + name + "</a>" : name));
      rows.get(i).stream().skip(1).forEach(value -> page.append(cell + value));
      page.append('\n');
    }
    page.append("</table>\n");
    for (int i = 0; i < report.scripts().size(); i++) {
      ScriptCoverage script = report.scripts().get(i);
      page.append(
          "<h2 id=s%s>%s <small>%s</small></h2>\n"
              .formatted(i + 1, Printing.inMarkup(script.name()), script.share().asPercent()));
      page.append("<table class=source>\n").append(source(script)).append("</table>\n");
    }
    return page + "</html>\n";
  }

  private static String source(ScriptCoverage script) {
    Map<Integer, Long> runs = script.runsByLine();
    Map<Integer, List<Finding>> gaps = script.gaps().stream().collect(groupingBy(script::lineOf));
    Map<Integer, List<Finding>> excused =
        script.excused().stream().collect(groupingBy(script::lineOf));
    BitSet marked = new BitSet();
    script.gaps().stream()
        .filter(gap -> gap.goal() != Goal.STATEMENT)
        .forEach(gap -> marked.set(gap.span().start(), gap.span().end()));
    StringBuilder rows = new StringBuilder();
    for (int line = 1; line <= script.text().lineCount(); line++) {
      Long count = runs.get(line);
      String style =
          count == null ? "plain" : count == 0 ? "none" : gaps.containsKey(line) ? "part" : "full";
      rows.append("<tr class=" + style + "><td>" + line + "<td>");
      rows.append(withMarks(script.text().text(), script.text().span(line), marked))
          .append("</tr>\n");
      for (Finding gap : gaps.getOrDefault(line, List.of())) {
        rows.append(note(gap.obstacle() == null ? "note" : "note aside", gap.message()));
      }
      for (Finding gap : excused.getOrDefault(line, List.of())) {
        rows.append(note("note aside", "marked as unreachable: " + gap.message()));
      }
    }
    return rows.toString();
  }

  private static String note(String style, String text) {
    return "<tr class=\"" + style + "\"><td><td>" + Printing.inMarkup(text) + "</tr>\n";
  }

  private static String withMarks(String text, TextRange line, BitSet marked) {
    StringBuilder html = new StringBuilder();
    for (int start = line.start(); start < line.end(); ) {
      int end = start;
      while (end < line.end() && marked.get(end) == marked.get(start)) {
        end++;
      }
      String part = Printing.inMarkup(text.substring(start, end).replace("\t", "    "));
      html.append(marked.get(start) ? "<mark>" + part + "</mark>" : part);
      start = end;
    }
    return html.toString();
  }
}
