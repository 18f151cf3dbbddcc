package dev.skep.coverage.report;

import static java.util.stream.Collectors.joining;

import dev.skep.coverage.Share;
import dev.skep.coverage.report.CoverageReport.Line;
import dev.skep.sql.internal.text.Printing;
import java.time.Instant;
import java.util.List;
import java.util.Locale;

/** Cobertura's XML. A script is a class, its statements are lines, and other rules are branches. */
final class Cobertura {

  private Cobertura() {}

  static String of(CoverageReport report) {
    List<Line> all = report.scripts().stream().flatMap(one -> one.lines().stream()).toList();
    return """
        <?xml version="1.0" encoding="UTF-8"?>
        <coverage %s lines-covered="%s" lines-valid="%s" branches-covered="%s" branches-valid="%s" version="skep, on %s" timestamp="%s">
          <sources><source>%s</source></sources>
          <packages>
            <package name="scripts" %1$s>
              <classes>
        %s      </classes>
            </package>
          </packages>
        </coverage>
        """
        .formatted(
            rates(all),
            Line.run(all).covered(),
            Line.run(all).total(),
            Line.branches(all).covered(),
            Line.branches(all).total(),
            report.hives(),
            Instant.now().toEpochMilli(),
            Printing.inMarkup(report.root().toString()),
            report.scripts().stream()
                .map(script -> asClass(report.fromRoot(script), script.lines()))
                .collect(joining()));
  }

  private static String asClass(String path, List<Line> lines) {
    StringBuilder xml = new StringBuilder();
    xml.append(
        "        <class name=\"%s\" filename=\"%1$s\" %s>\n          <methods/>\n          <lines>\n"
            .formatted(Printing.inMarkup(path), rates(lines)));
    for (Line line : lines) {
      Share share = Line.branches(List.of(line));
      String branch =
          share.total() == 0
              ? "\"false\""
              : "\"true\" condition-coverage=\"%s%% (%s)\"".formatted((int) share.percent(), share);
      xml.append(
          "            <line number=\"%s\" hits=\"%s\" branch=%s/>\n"
              .formatted(line.number(), line.runs(), branch));
    }
    return xml + "          </lines>\n        </class>\n";
  }

  private static String rates(List<Line> lines) {
    return String.format(
        Locale.ROOT,
        "line-rate=\"%.4f\" branch-rate=\"%.4f\" complexity=\"0\"",
        Line.run(lines).percent() / 100,
        Line.branches(lines).percent() / 100);
  }
}
