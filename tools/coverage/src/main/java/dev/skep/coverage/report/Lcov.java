package dev.skep.coverage.report;

import dev.skep.coverage.report.CoverageReport.ScriptCoverage;
import dev.skep.sql.internal.text.Printing;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** LCOV's trace file. Statements are its lines, and all other rules its branches. */
final class Lcov {

  private Lcov() {}

  static String of(CoverageReport report) {
    String run = ("skep on " + report.hives()).replaceAll("\\W", "_");
    StringBuilder text = new StringBuilder();
    for (ScriptCoverage script : report.scripts()) {
      text.append("TN:" + run + "\nSF:" + Printing.printable(script.name()) + "\n");
      List<Long> branches = new ArrayList<>();
      script
          .rulesByLine()
          .forEach(
              (line, rules) -> {
                for (int i = 0; i < rules.size(); i++) {
                  text.append("BRDA:" + line + ",0," + i + "," + rules.get(i).hits() + "\n");
                  branches.add(rules.get(i).hits());
                }
              });
      text.append(sums("BR", branches));
      Map<Integer, Long> runs = script.runsByLine();
      runs.forEach((line, count) -> text.append("DA:" + line + "," + count + "\n"));
      text.append(sums("L", runs.values())).append("end_of_record\n");
    }
    return text.toString();
  }

  private static String sums(String kind, Collection<Long> hits) {
    long covered = hits.stream().filter(count -> count > 0).count();
    return kind + "F:" + hits.size() + "\n" + kind + "H:" + covered + "\n";
  }
}
