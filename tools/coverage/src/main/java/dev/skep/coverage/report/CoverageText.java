package dev.skep.coverage.report;

import dev.skep.coverage.Share;
import dev.skep.coverage.report.CoverageReport.ScriptCoverage;
import dev.skep.sql.internal.query.ScriptFiles;
import dev.skep.sql.internal.text.Printing;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The report for a terminal: each gap in words, and then the table. */
final class CoverageText {

  /** With more scripts that no test runs, the table has one row for them all. */
  private static final int MAX_UNRUN_ROWS = 10;

  private CoverageText() {}

  static String of(CoverageReport report, Path page) {
    if (report.scripts().isEmpty()) {
      return "\nNo test ran a script file that counts, so there is no coverage to report.\n";
    }
    List<ScriptCoverage> unrun =
        report.scripts().stream().filter(ScriptCoverage::isNeverRun).toList();
    StringBuilder text = new StringBuilder("\n");
    unrun.forEach(
        script -> text.append(Printing.printable(script.name()) + ": no test runs this script\n"));
    List<List<String>> rows = new ArrayList<>(List.of(CoverageReport.headings()));
    for (ScriptCoverage script : report.scripts()) {
      for (Finding gap : script.isNeverRun() ? List.<Finding>of() : script.gaps()) {
        String place = script.name() + ":" + script.text().position(gap.span().start());
        text.append(Printing.printable(place + ": " + gap.message())).append('\n');
      }
      if (!script.isNeverRun() || unrun.size() <= MAX_UNRUN_ROWS) {
        rows.add(row(script.name(), List.of(script)));
      }
    }
    if (unrun.size() > MAX_UNRUN_ROWS) {
      rows.add(row(unrun.size() + " scripts that no test runs", unrun));
    }
    rows.add(row("Total", report.scripts()));
    text.append(text.length() > 1 ? "\n" : "").append(Printing.table(rows));
    int excused = report.scripts().stream().mapToInt(script -> script.excused().size()).sum();
    text.append(excused == 0 ? "" : "Left out as unreachable or ignored: " + excused + "\n");
    text.append("Measured on " + report.hives() + ".\n");
    return text + "Report: " + ScriptFiles.shortName(page.toString()) + "\n";
  }

  private static List<String> row(String name, List<ScriptCoverage> scripts) {
    List<Share> shares = CoverageReport.sharesOf(scripts);
    List<String> cells = new ArrayList<>(List.of(name));
    shares.subList(0, shares.size() - 1).forEach(share -> cells.add(share.toString()));
    cells.add(shares.get(shares.size() - 1).asPercent());
    return cells;
  }
}
