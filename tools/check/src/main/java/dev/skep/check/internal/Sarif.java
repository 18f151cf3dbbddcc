package dev.skep.check.internal;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skep.check.internal.rules.Rule;
import dev.skep.internal.files.ProjectFiles;
import dev.skep.internal.hive.HiveVersion;
import java.nio.file.Path;

/** Writes findings as SARIF 2.1.0, which code hosts show beside the lines of a change. */
public final class Sarif {
  private static final String COMPILE_ERROR = "compile-error";
  private static final String NOT_CHECKED = "not-checked";
  private static final String ROOT = "SRCROOT";

  private Sarif() {}

  /** Paths start at the root of the Git repository that holds {@code folder}, or else there. */
  public static String of(CheckResult result, HiveVersion hive, Path folder) {
    Path root = ProjectFiles.repositoryOf(folder).orElse(folder);
    ObjectNode log = JsonNodeFactory.instance.objectNode();
    log.put("$schema", "https://json.schemastore.org/sarif-2.1.0.json").put("version", "2.1.0");
    ObjectNode run = log.putArray("runs").addObject();

    ArrayNode rules =
        run.putObject("tool").putObject("driver").put("name", "Skep").putArray("rules");
    describe(rules, COMPILE_ERROR, "error", "Hive refuses a statement.");
    describe(rules, NOT_CHECKED, "error", "A statement could not be given to Hive.");
    for (Rule rule : Rule.values()) {
      describe(rules, rule.toString(), "warning", rule.description());
    }
    run.putObject("properties").put("hive", hive.release());
    run.putArray("invocations")
        .addObject()
        .put("executionSuccessful", result.compiled() > 0 || !result.findings().isEmpty());
    run.putObject("originalUriBaseIds").putObject(ROOT).put("uri", root.toUri().toASCIIString());
    run.put("columnKind", "utf16CodeUnits");
    ArrayNode results = run.putArray("results");
    result.findings().forEach(finding -> add(results.addObject(), finding, root));
    return log.toPrettyString() + "\n";
  }

  private static void describe(ArrayNode rules, String id, String level, String description) {
    ObjectNode rule = rules.addObject().put("id", id);
    rule.putObject("shortDescription").put("text", description);
    rule.putObject("defaultConfiguration").put("level", level);
  }

  private static void add(ObjectNode result, Finding finding, Path root) {
    result.put(
        "ruleId",
        switch (finding.kind()) {
          case ERROR -> COMPILE_ERROR;
          case NOT_CHECKED -> NOT_CHECKED;
          case WARNING -> String.valueOf(finding.rule());
        });
    result.put("level", finding.fails(false) ? "error" : "warning");
    result.putObject("message").put("text", finding.message() + "\n" + finding.detail());

    Path file = finding.file() == null ? Path.of(finding.name()).toAbsolutePath() : finding.file();
    ObjectNode location = result.putArray("locations").addObject().putObject("physicalLocation");
    ObjectNode artifact = location.putObject("artifactLocation");
    artifact.put("uri", root.toUri().relativize(file.toUri()).toASCIIString());
    if (file.startsWith(root)) {
      artifact.put("uriBaseId", ROOT);
    }
    location
        .putObject("region")
        .put("startLine", finding.line())
        .put("startColumn", finding.column());
  }
}
