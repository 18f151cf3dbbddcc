package dev.skep.yaml.internal.format;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.yaml.snakeyaml.Yaml;

/** Editors must accept what the reader accepts, and mark what it refuses. */
class SchemaTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  static final String EVERY_KEY =
      """
      setup: [a.csv, {sql: x}]
      given: {t: [{a: 1}], u: a.csv, v: "a | b\\n1 | 2\\n"}
      run: a.csv
      variables: {a: 1}
      settings: {a: true}
      clock: "2024-02-29 10:00:00"
      files: {x: a.csv}
      jars: [a.csv]
      emulator: BEELINE
      cwd: .
      vary: true
      tests:
        - name: one
          run: {sql: x}
          given:
            t: {file: a.csv, charset: UTF-8, delimiter: ";", nullText: x, header: true,
                datePattern: dd/MM/yyyy, decimalSeparator: ",", zone: UTC}
          expect:
            - {t: [{a: 1}]}
            - {table: t, rows: [], ordered: true, tolerance: 0.5}
            - {query: x, rows: a.csv}
            - {cte: c, rows: [{a: [1]}]}
            - {error: x}
        - {name: two, run: [a.csv], expect: {t: []}, skip: why, knownFailure: why}
        - name: three
          run: {shell: a.csv, args: [1], env: {A: b}, standIns: {mail: exit 0}}
          cases: [{name: a, expect: {exitCode: 3, stderr: {contains: x}}}]
      """;

  @TempDir Path folder;

  @Test
  void hasTheReadersKeys() throws IOException {
    JsonNode schema = schema();

    assertThat(keys(schema, "")).hasSameElementsAs(TestReader.FILE_KEYS);
    assertThat(keys(schema, "/definitions/test")).hasSameElementsAs(TestReader.TEST_KEYS);
    assertThat(keys(schema, "/definitions/file")).hasSameElementsAs(RowsReader.FILE_KEYS);
    List<String> checkKeys = keys(schema, "/definitions/check");
    checkKeys.addAll(keys(schema, "/definitions/error"));
    assertThat(checkKeys).hasSameElementsAs(ExpectReader.CHECK_KEYS);
    assertThat(keys(schema, "/definitions/case")).hasSameElementsAs(TestReader.CASE_KEYS);
    assertThat(keys(schema, "/definitions/job")).hasSameElementsAs(FileResolver.JOB_KEYS);
  }

  @Test
  void describesTheProjectFile() throws IOException {
    String name = "dev/skep/yaml/skep-project.schema.json";
    Schema schema =
        SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
            .getSchema(SchemaLocation.of("classpath:" + name));
    String project =
        """
        {hive: "3.1", schema: [ddl], scripts: [etl, {shell: a.sh, args: [1]}], site: hive-site.xml,
         ignore: [old, {files: a.hql, names: [tie]}], variables: {a: 1}}
        """;

    assertThat(keys(JSON.readTree(SchemaTest.class.getResource("/" + name)), ""))
        .hasSameElementsAs(Project.KEYS);
    assertThat(schema.validate(JSON.<JsonNode>valueToTree(new Yaml().load(project)))).isEmpty();
    for (String key : List.of("hive", "shell", "names")) {
      Object misspelt = new Yaml().load(project.replace(key + ":", key + "x:"));
      assertThat(schema.validate(JSON.<JsonNode>valueToTree(misspelt))).isNotEmpty();
    }
  }

  @Test
  void agreesWithTheReaderOnEachChangeOfShape() throws IOException {
    Files.writeString(folder.resolve("a.csv"), "a");
    Schema schema =
        SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7).getSchema(schema());
    JsonNode whole = JSON.valueToTree(new Yaml().load(EVERY_KEY));
    assertThat(schema.validate(whole)).isEmpty();
    assertThat(refusal(whole)).isEmpty();

    List<JsonNode> variants = variants(whole);
    SoftAssertions softly = new SoftAssertions();
    for (JsonNode variant : variants) {
      String refusal = refusal(variant);
      // The schema cannot see what a test runs, as the file or the project may say that.
      if (!refusal.matches(".*(nothing to 'run'|only a shell job|all that the job prints).*")) {
        softly
            .assertThat(schema.validate(variant).isEmpty())
            .as("%s%n%s", refusal, variant)
            .isEqualTo(refusal.isEmpty());
      }
    }
    softly.assertAll();
    assertThat(variants).hasSizeGreaterThan(300);
  }

  /** The node with one part removed, emptied, put in a list, or given an unknown key. */
  private static List<JsonNode> variants(JsonNode node) {
    List<JsonNode> variants = new ArrayList<>();
    variants.addAll(
        List.of(
            JSON.nullNode(),
            JSON.createObjectNode(),
            JSON.createArrayNode(),
            JSON.createArrayNode().add(node)));
    if (node instanceof ObjectNode map) {
      variants.add(map.deepCopy().put("unknown", "a.csv"));
      for (var entry : map.properties()) {
        variants.add(map.deepCopy().without(entry.getKey()));
        variants(entry.getValue())
            .forEach(v -> variants.add(map.deepCopy().set(entry.getKey(), v)));
      }
    } else if (node instanceof ArrayNode list) {
      for (int i = 0; i < list.size(); i++) {
        for (JsonNode item : variants(list.get(i))) {
          ArrayNode copy = list.deepCopy();
          copy.set(i, item);
          variants.add(copy);
        }
      }
    }
    return variants;
  }

  private String refusal(JsonNode document) throws IOException {
    Path file = Files.writeString(folder.resolve("t.skep.yaml"), document.toString());
    try {
      TestReader.read(file, named -> {});
      return "";
    } catch (BadFileException e) {
      return e.getMessage();
    }
  }

  private static JsonNode schema() throws IOException {
    return JSON.readTree(SchemaTest.class.getResource("/dev/skep/yaml/skep.schema.json"));
  }

  private static List<String> keys(JsonNode schema, String pointer) {
    List<String> keys = new ArrayList<>();
    schema.at(pointer + "/properties").fieldNames().forEachRemaining(keys::add);
    return keys;
  }
}
