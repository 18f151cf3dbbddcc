package dev.skep.coverage.mutation;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.skep.coverage.internal.ReportFolder;
import dev.skep.sql.internal.text.ScriptText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The report in mutation-testing-report-schema, and the page that shows it. */
final class MutationFiles {

  private static final String VIEWER = "skep-mutation-viewer.js";

  /** The report's files, as a {@link ReportFolder} knows them. */
  static final Map<String, String> MARKS =
      Map.of(
          "mutation.json",
          "\"framework\":\\{\"name\":\"Skep\"",
          "mutation.html",
          "<mutation-test-report-app title-postfix=\"Skep",
          VIEWER,
          "mutation-test-report-app");

  private static final String PAGE =
      """
      <!DOCTYPE html>
      <html lang="en">
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width">
      <title>Mutation testing</title>
      <script src="%s"></script>
      <mutation-test-report-app title-postfix="Skep, on %s"></mutation-test-report-app>
      <script>
      const app = document.querySelector("mutation-test-report-app");
      app.addEventListener("theme-changed", () => document.body.style.background = app.themeBackgroundColor);
      app.report = %s;
      </script>
      </html>
      """;

  private final MutationReport report;

  MutationFiles(MutationReport report) {
    this.report = report;
  }

  /** Writes {@code mutation.json}, and {@code mutation.html} with its viewer. Returns the page. */
  Path write(ReportFolder folder) {
    String json = new ObjectMapper().valueToTree(inSchema()).toString();
    folder.write("mutation.json", json);
    folder.write(VIEWER, ReportFolder.resource("/elements/mutation-test-elements.js"));
    // In JSON, this sign can stand only inside a string, where its escape cannot end the script.
    return folder.write(
        "mutation.html", PAGE.formatted(VIEWER, report.hives(), json.replace("<", "\\u003c")));
  }

  private Map<String, Object> inSchema() {
    Map<RepeatableTest, String> ids = new LinkedHashMap<>();
    report
        .tests()
        .values()
        .forEach(some -> some.forEach(test -> ids.putIfAbsent(test, "t" + ids.size())));
    Map<String, Object> files = new TreeMap<>();
    report
        .byScript()
        .forEach(
            (name, mutants) ->
                files.put(
                    name,
                    Map.of(
                        "language", "sql",
                        "source", report.script(mutants.get(0)).text(),
                        "mutants",
                            IntStream.range(0, mutants.size())
                                .mapToObj(
                                    i -> inSchema(files.size() + "." + i, mutants.get(i), ids))
                                .toList())));
    Map<String, Map<String, List<Object>>> testFiles = new TreeMap<>();
    ids.forEach(
        (test, id) ->
            requireNonNull(
                    testFiles
                        .computeIfAbsent(test.source(), any -> Map.of("tests", new ArrayList<>()))
                        .get("tests"))
                .add(Map.of("id", id, "name", test.name())));
    return Map.of(
        "schemaVersion",
        "2",
        "thresholds",
        Map.of("high", 80, "low", 60),
        "framework",
        Map.of("name", "Skep"),
        "config",
        Map.of("runOn", report.hives()),
        "files",
        files,
        "testFiles",
        testFiles);
  }

  private Map<String, Object> inSchema(String id, Mutant mutant, Map<RepeatableTest, String> ids) {
    MutantResult result = report.result(mutant);
    ScriptText script = report.script(mutant);
    IntFunction<Object> position =
        at -> Map.of("line", script.line(at), "column", script.column(at));
    return Map.of(
        "id",
        id,
        "mutatorName",
        mutant.mistake().word(),
        "replacement",
        mutant.replacement(),
        "location",
        Map.of(
            "start",
            position.apply(mutant.span().start()),
            "end",
            position.apply(mutant.span().end())),
        "status",
        result.status().inSchema(),
        "statusReason",
        result.reason(),
        "testsCompleted",
        result.runs(),
        "duration",
        result.time().toMillis(),
        "coveredBy",
        report.tests().getOrDefault(mutant, List.of()).stream().map(ids::get).toList(),
        "killedBy",
        Stream.ofNullable(result.killer()).map(ids::get).toList());
  }
}
