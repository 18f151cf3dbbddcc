package dev.skep.coverage.report;

import dev.skep.coverage.Share;
import dev.skep.coverage.report.CoverageReport.Line;
import dev.skep.coverage.report.CoverageReport.ScriptCoverage;
import dev.skep.sql.internal.text.Printing;
import java.util.List;

/** Sonar's generic format for coverage. Statements are its lines, and other rules its branches. */
final class SonarCoverage {

  private SonarCoverage() {}

  static String of(CoverageReport report) {
    StringBuilder xml = new StringBuilder("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    xml.append("<!-- Skep, on " + report.hives() + " -->\n<coverage version=\"1\">\n");
    for (ScriptCoverage script : report.scripts()) {
      xml.append("  <file path=\"" + Printing.inMarkup(report.fromRoot(script)) + "\">\n");
      for (Line line : script.lines()) {
        Share share = Line.branches(List.of(line));
        xml.append(
            "    <lineToCover lineNumber=\"" + line.number() + "\" covered=\"" + (line.runs() > 0));
        if (share.total() > 0) {
          xml.append("\" branchesToCover=\"" + share.total());
          xml.append("\" coveredBranches=\"" + share.covered());
        }
        xml.append("\"/>\n");
      }
      xml.append("  </file>\n");
    }
    return xml + "</coverage>\n";
  }
}
