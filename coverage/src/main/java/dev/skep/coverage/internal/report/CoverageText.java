package dev.skep.coverage.internal.report;

import dev.skep.coverage.internal.report.CoverageReport.ScriptCoverage;
import dev.skep.coverage.internal.sql.ScriptFiles;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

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
        text.append(printable(script.name()) + ": no test runs this script\n");
        continue;
      }
      for (Finding gap : script.gaps()) {
        String place =
            script.name()
                + ":"
                + script.lineOf(gap)
                + ":"
                + script.text().column(gap.span().start());
        text.append(printable(place + ": " + gap.message())).append('\n');
      }
    }
    text.append(text.length() > 1 ? "\n" : "").append(table(report.table()));
    int excused = report.scripts().stream().mapToInt(script -> script.excused().size()).sum();
    text.append(excused == 0 ? "" : "Left out as unreachable: " + excused + "\n");
    return text
        + "Report: "
        + ScriptFiles.shortName(folder.resolve("index.html").normalize().toString())
        + "\n";
  }

  /** Text with no character that a terminal or an XML parser would act on or refuse. */
  public static String printable(String text) {
    return text.replaceAll("[\\p{Cc}\\p{Cs}\\uFFFE\\uFFFF]", "\uFFFD");
  }

  /** Rows in columns: the first to the left, and the others to the right. */
  public static String table(List<List<String>> rows) {
    int[] widths = new int[rows.get(0).size()];
    Arrays.setAll(widths, i -> rows.stream().mapToInt(row -> row.get(i).length()).max().orElse(1));
    StringBuilder text = new StringBuilder();
    for (List<String> row : rows) {
      text.append(("%-" + widths[0] + "s").formatted(printable(row.get(0))));
      for (int i = 1; i < widths.length; i++) {
        text.append(("  %" + widths[i] + "s").formatted(row.get(i)));
      }
      text.append('\n');
    }
    return text.toString();
  }
}
