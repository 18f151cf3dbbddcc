package dev.skep.coverage.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;

import dev.skep.coverage.Share;
import dev.skep.coverage.internal.ReportFolder;
import dev.skep.coverage.report.CoverageReport.ScriptCoverage;
import dev.skep.sql.internal.text.Printing;
import dev.skep.sql.internal.text.TextRange;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** One page with a list of the scripts by folder, and each script's source. It loads nothing. */
final class CoveragePage {

  /**
   * The policy lets only the code with the nonce run, should a script's text ever become markup.
   */
  private static final String PAGE =
      """
      <!DOCTYPE html>
      <html lang="en">
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'nonce-%s'; style-src 'unsafe-inline'">
      <title>SQL coverage</title>
      <style>
      %s</style>
      <h1>SQL coverage: %s</h1>
      <p class=about>Tests run %s of %s scripts, and meet %s of %s rules. Measured on %s.</p>
      %s<main>
      <p><input type=search placeholder="Filter by path" aria-label="Filter by path">
      <select aria-label="Which scripts"><option value="">All scripts<option value="gaps covered">Tested<option value=gaps>Tested, with gaps<option value=untested>Not tested</select>
      <output></output></p>
      <table>
      %s</table>
      </main>
      <script nonce="%1$s">
      %s</script>
      </html>
      """;

  /** A longer list begins with the untested scripts hidden in their folders. */
  private static final int SHORT_LIST = 30;

  private CoveragePage() {}

  static String of(CoverageReport report) {
    StringBuilder sources = new StringBuilder();
    for (ScriptCoverage script : report.scripts()) {
      sources.append(
          "<section id=%s><a href=#>All scripts</a><h2>%s <small>%s</small></h2>\n<table>\n%s</table></section>\n"
              .formatted(
                  anchorOf(script),
                  Printing.inMarkup(script.name()),
                  script.share().asPercent(),
                  source(script)));
    }
    return PAGE.formatted(
        UUID.randomUUID(),
        ReportFolder.resource("/dev/skep/coverage/report/page.css"),
        report.total().asPercent(),
        report.scripts().stream().filter(script -> !script.isNeverRun()).count(),
        report.scripts().size(),
        report.total().covered(),
        report.total().total(),
        report.hives(),
        sources,
        list(report),
        ReportFolder.resource("/dev/skep/coverage/report/page.js"));
  }

  /** The folders with tested scripts come first, and in each folder the tested scripts do. */
  private static String list(CoverageReport report) {
    StringBuilder html = new StringBuilder("<thead><tr>");
    CoverageReport.headings().forEach(name -> html.append("<th><button>" + name + "</button>"));
    Map<String, List<ScriptCoverage>> folders = new LinkedHashMap<>();
    report.scripts().stream()
        .sorted(comparing(ScriptCoverage::isNeverRun))
        .forEach(one -> folders.computeIfAbsent(folderOf(one), any -> new ArrayList<>()).add(one));
    folders.forEach(
        (folder, scripts) -> {
          long tested = scripts.stream().filter(script -> !script.isNeverRun()).count();
          boolean isOpen = report.scripts().size() <= SHORT_LIST || tested == scripts.size();
          html.append(
              "\n<tbody><tr class=folder><td><button aria-expanded=%s>%s</button> <small>%s</small>%s\n"
                  .formatted(
                      isOpen,
                      folder.isEmpty() ? "./" : Printing.inMarkup(folder),
                      tested + " of " + scripts.size() + " tested",
                      cells(scripts)));
          scripts.forEach(script -> html.append(row(script, folder)));
        });
    return html + "<tfoot><tr><td>Total" + cells(report.scripts()) + "\n";
  }

  private static String row(ScriptCoverage script, String folder) {
    return "<tr class=script data-state=%s data-path=\"%s\"><td><a href=#%s>%s</a>%s\n"
        .formatted(
            script.isNeverRun() ? "untested" : script.gaps().isEmpty() ? "covered" : "gaps",
            Printing.inMarkup(script.name()),
            anchorOf(script),
            Printing.inMarkup(script.name().substring(folder.length())),
            cells(List.of(script)));
  }

  private static String cells(List<ScriptCoverage> scripts) {
    List<Share> shares = CoverageReport.sharesOf(scripts);
    StringBuilder html = new StringBuilder();
    for (int i = 0; i < shares.size(); i++) {
      Share share = shares.get(i);
      String meter =
          "<meter max=100 low=60 high=80 optimum=100 value=" + share.percent() + "></meter>";
      html.append(share.total() == 0 ? "<td>" : "<td data-share=" + share.percent() + ">");
      html.append(i < shares.size() - 1 ? share.toString() : share.asPercent() + meter);
    }
    return html.toString();
  }

  private static String folderOf(ScriptCoverage script) {
    return script.name().substring(0, script.name().lastIndexOf('/') + 1);
  }

  /** It stays the same from run to run, so a link to a script keeps working. */
  private static String anchorOf(ScriptCoverage script) {
    return "s" + UUID.nameUUIDFromBytes(script.name().getBytes(UTF_8));
  }

  private static String source(ScriptCoverage script) {
    Map<Integer, Long> runs = script.runsByLine();
    Map<Integer, List<Finding>> gaps = script.gaps().stream().collect(groupingBy(script::lineOf));
    Map<Integer, List<Finding>> excused =
        script.excused().stream().collect(groupingBy(script::lineOf));
    BitSet marked = new BitSet();
    script.gaps().stream()
        .filter(gap -> !gap.isStatement())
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
        rows.append(note("note aside", "left out: " + gap.message()));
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
