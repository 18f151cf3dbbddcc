package dev.skep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.skep.internal.hive.HiveVersion;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class CheckCommandTest extends InFolder {

  @Test
  void reportsOnTheTerminalAsSarifAndAsJUnitXml() throws IOException {
    write("skep.yaml", "schema: ddl.hql");
    write("ddl.hql", "CREATE TABLE t (n INT);");
    write("a & b.hql", "CREATE TABLE u AS SELECT m FROM t;\nSELECT n FROM t WHERE n <> NULL;");
    write("c.hql", "SELECT * FROM u;");
    Path sarif = folder.resolve("out/check.sarif");
    Path xml = folder.resolve("out/check.xml");

    Answer answer = skep("check", "--sarif", sarif, "--junit-xml", xml, folder);

    String hive = HiveVersion.installed().release();
    assertThat(answer.exit()).isEqualTo(1);
    assertThat(answer.out())
        .contains(
            "a & b.hql:1:26: error: Hive does not know column 'm'",
            "a & b.hql:2:23: warning (null-comparison): n <> NULL is never true",
            "1 error, 1 warning. Hive " + hive + " compiled 3 statements in 3 files.",
            "1 more statement cannot be checked until these are fixed.");
    JsonNode run = new ObjectMapper().readTree(sarif.toFile()).at("/runs/0");
    assertThat(run.at("/properties/hive").asText()).isEqualTo(hive);
    assertThat(run.get("results").findValuesAsText("ruleId"))
        .containsExactly("compile-error", "null-comparison");
    assertThat(run.at("/results/1").findValue("uri").asText()).isEqualTo("a%20&%20b.hql");
    assertThat(run.at("/results/1").findValue("startLine").asInt()).isEqualTo(2);
    assertThat(xml).content().contains("tests=\"3\" failures=\"2\"", "compiles on Hive " + hive);
  }

  @Test
  void aWarningFailsOnlyUnderStrict() throws IOException {
    Path script = write("a.hql", "SELECT 1 = NULL;");

    assertThat(skep("check", script).exit()).isZero();
    assertThat(skep("check", "--strict", script).exit()).isEqualTo(1);
  }

  @Test
  void checkingNothingIsNoSuccess() throws IOException {
    assertThat(skep("check", folder).exit()).isEqualTo(2);
    assertThat(skep("check", folder.resolve("gone.hql")).exit()).isEqualTo(2);
    assertThat(skep("check", write("load.sh", "hive -e 'SELEC 1'")).err()).contains("{shell: ");

    Answer empty = skep("check", write("a.hql", "-- SELECT 1;\nSET x=1;\nUSE default;"));
    assertThat(empty.exit()).isEqualTo(1);
    assertThat(empty.out()).contains("Nothing was checked");

    write("skep.yaml", "ignore: a.hql");
    assertThat(skep("check", folder.resolve("a.hql")).exit()).isEqualTo(2);
  }
}
