package dev.skep.coverage.mutation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skep.coverage.internal.ReportFolder;
import dev.skep.sql.internal.text.ScriptText;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
  private final Map<RepeatableTest, String> testIds = new LinkedHashMap<>();

  MutationFiles(MutationReport report) {
    this.report = report;
  }

  /** Writes {@code mutation.json}, and {@code mutation.html} with its viewer. Returns the page. */
  Path write(ReportFolder folder) {
    String json = inSchema().toString();
    folder.write("mutation.json", json);
    folder.write(VIEWER, ReportFolder.resource("/elements/mutation-test-elements.js"));
    // In JSON, this sign can stand only inside a string, where its escape cannot end the script.
    return folder.write(
        "mutation.html", PAGE.formatted(VIEWER, report.hives(), json.replace("<", "\\u003c")));
  }

  private ObjectNode inSchema() {
    ObjectNode root = JsonNodeFactory.instance.objectNode().put("schemaVersion", "2");
    root.putObject("thresholds").put("high", 80).put("low", 60);
    root.putObject("framework").put("name", "Skep");
    root.putObject("config").put("runOn", report.hives());
    ObjectNode files = root.putObject("files");
    for (Map.Entry<String, List<Mutant>> script : report.byScript().entrySet()) {
      String prefix = files.size() + ".";
      ObjectNode file = files.putObject(script.getKey()).put("language", "sql");
      file.put("source", report.script(script.getValue().get(0)).text());
      ArrayNode mutants = file.putArray("mutants");
      script.getValue().forEach(one -> add(one, prefix + mutants.size(), mutants.addObject()));
    }
    ObjectNode testFiles = root.putObject("testFiles");
    for (RepeatableTest test : testIds.keySet()) {
      JsonNode file = testFiles.get(test.source());
      ArrayNode tests =
          (file == null ? testFiles.putObject(test.source()) : file).withArray("tests");
      tests.addObject().put("id", idOf(test)).put("name", test.name());
    }
    return root;
  }

  private void add(Mutant mutant, String id, ObjectNode json) {
    MutantResult result = report.result(mutant);
    ScriptText script = report.script(mutant);
    json.put("id", id).put("mutatorName", mutant.mistake().word());
    json.put("replacement", mutant.replacement());
    ObjectNode location = json.putObject("location");
    addPosition(script, mutant.span().start(), location.putObject("start"));
    addPosition(script, mutant.span().end(), location.putObject("end"));
    json.put("status", result.status().inSchema()).put("statusReason", result.reason());
    json.put("testsCompleted", result.runs()).put("duration", result.time().toMillis());
    report.tests().getOrDefault(mutant, List.of()).stream()
        .map(this::idOf)
        .forEach(json.putArray("coveredBy")::add);
    Stream.ofNullable(result.killer()).map(this::idOf).forEach(json.putArray("killedBy")::add);
  }

  private static void addPosition(ScriptText script, int offset, ObjectNode json) {
    json.put("line", script.line(offset)).put("column", script.column(offset));
  }

  private String idOf(RepeatableTest test) {
    return testIds.computeIfAbsent(test, any -> "t" + testIds.size());
  }
}
