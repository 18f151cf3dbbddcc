package dev.skep.coverage.internal.report;

import dev.skep.coverage.internal.report.CoverageReport.ScriptCoverage;
import dev.skep.sql.internal.query.ScriptFiles;
import dev.skep.sql.internal.text.Printing;
import java.nio.file.Path;

/** The report for a terminal: each gap in words, and then the table. */
public final class CoverageText {

  private CoverageText() {}

  /** Takes the folder that has the report's files. */
  public static String of(CoverageReport report, Path folder) {
    if (report.scripts().isEmpty()) {
      return "\nNo test ran a script file, so there is no coverage to report.\n";
    }
    StringBuilder text = new StringBuilder("\n");
    for (ScriptCoverage script : report.scripts()) {
      if (script.isNeverRun() && !script.gaps().isEmpty()) {
        text.append(Printing.printable(script.name()) + ": no test runs this script\n");
        continue;
      }
      for (Finding gap : script.gaps()) {
        String place = script.name() + ":" + script.text().position(gap.span().start());
        text.append(Printing.printable(place + ": " + gap.message())).append('\n');
      }
    }
    text.append(text.length() > 1 ? "\n" : "").append(Printing.table(report.table()));
    int excused = report.scripts().stream().mapToInt(script -> script.excused().size()).sum();
    text.append(excused == 0 ? "" : "Left out as unreachable: " + excused + "\n");
    return text
        + "Report: "
        + ScriptFiles.shortName(folder.resolve("index.html").normalize().toString())
        + "\n";
  }
}
