package dev.skep.coverage.report;

import static java.util.stream.Collectors.joining;

import dev.skep.coverage.Share;
import dev.skep.coverage.report.CoverageReport.ScriptCoverage;
import dev.skep.sql.internal.text.Printing;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Cobertura's XML. A script is a class, its statements are lines, and other rules are branches. */
final class Cobertura {

  private Cobertura() {}

  static String of(CoverageReport report) {
    List<ScriptCoverage> all = report.scripts();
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
            lines(all).covered(),
            lines(all).total(),
            branches(all).covered(),
            branches(all).total(),
            report.hives(),
            Instant.now().toEpochMilli(),
            Printing.inMarkup(report.root().toString()),
            all.stream()
                .map(script -> asClass(report.fromRoot(script), script))
                .collect(joining()));
  }

  private static String asClass(String path, ScriptCoverage script) {
    StringBuilder xml = new StringBuilder();
    xml.append(
        "        <class name=\"%s\" filename=\"%1$s\" %s>\n          <methods/>\n          <lines>\n"
            .formatted(Printing.inMarkup(path), rates(List.of(script))));
    Map<Integer, List<Finding>> rules = script.rulesByLine();
    script
        .runsByLine()
        .forEach(
            (line, runs) -> {
              Share share = Finding.shareOf(rules.getOrDefault(line, List.of()).stream());
              String branch =
                  share.total() == 0
                      ? "\"false\""
                      : "\"true\" condition-coverage=\"%s%% (%s)\""
                          .formatted((int) share.percent(), share);
              xml.append(
                  "            <line number=\"%s\" hits=\"%s\" branch=%s/>\n"
                      .formatted(line, runs, branch));
            });
    return xml + "          </lines>\n        </class>\n";
  }

  private static String rates(List<ScriptCoverage> scripts) {
    return String.format(
        Locale.ROOT,
        "line-rate=\"%.4f\" branch-rate=\"%.4f\" complexity=\"0\"",
        lines(scripts).percent() / 100,
        branches(scripts).percent() / 100);
  }

  private static Share lines(List<ScriptCoverage> scripts) {
    List<Long> runs = scripts.stream().flatMap(one -> one.runsByLine().values().stream()).toList();
    return new Share(runs.stream().filter(count -> count > 0).count(), runs.size());
  }

  private static Share branches(List<ScriptCoverage> scripts) {
    return Finding.shareOf(
        scripts.stream().flatMap(one -> one.rulesByLine().values().stream()).flatMap(List::stream));
  }
}
