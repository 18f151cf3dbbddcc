package dev.skep.coverage.report;

import dev.skep.coverage.Share;
import dev.skep.coverage.report.CoverageReport.Line;
import dev.skep.coverage.report.CoverageReport.ScriptCoverage;
import dev.skep.sql.internal.text.Printing;
import java.util.List;

/** LCOV's trace file. Statements are its lines, and all other rules its branches. */
final class Lcov {

  private Lcov() {}

  static String of(CoverageReport report) {
    String run = ("skep on " + report.hives()).replaceAll("\\W", "_");
    StringBuilder text = new StringBuilder();
    for (ScriptCoverage script : report.scripts()) {
      text.append("TN:" + run + "\nSF:" + Printing.printable(script.name()) + "\n");
      List<Line> lines = script.lines();
      for (Line line : lines) {
        for (int i = 0; i < line.rules().size(); i++) {
          text.append(
              "BRDA:" + line.number() + ",0," + i + "," + line.rules().get(i).hits() + "\n");
        }
      }
      text.append(sums("BR", Line.branches(lines)));
      lines.forEach(line -> text.append("DA:" + line.number() + "," + line.runs() + "\n"));
      text.append(sums("L", Line.run(lines))).append("end_of_record\n");
    }
    return text.toString();
  }

  private static String sums(String kind, Share share) {
    return kind + "F:" + share.total() + "\n" + kind + "H:" + share.covered() + "\n";
  }
}
