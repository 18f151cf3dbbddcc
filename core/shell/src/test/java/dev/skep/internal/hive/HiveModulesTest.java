package dev.skep.internal.hive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Maven cannot read the table of Hives, so this holds the POMs to it. */
class HiveModulesTest {
  private static final Path ROOT = Path.of("../..");
  private static final String PROPERTIES =
      "src/main/resources/META-INF/skep/hive-module.properties";

  static List<String[]> rows() throws IOException {
    return Files.readAllLines(Path.of("src/main/resources/dev/skep/internal/hive/versions.txt"))
        .stream()
        .filter(line -> !line.startsWith("#"))
        .map(line -> line.split(" +"))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("rows")
  void eachRowHasAModuleThatIsBuiltAndPacked(
      String number, String release, String artifact, String module) {
    String artifactId = "<artifactId>" + artifact + "</artifactId>";

    assertHas("hive/" + module + "/" + PROPERTIES, "hive=" + number);
    assertHas("hive/" + module + "/pom.xml", artifactId);
    assertHas("hive/pom.xml", "<module>" + module + "</module>");
    assertHas("src/bom/pom.xml", artifactId);
    assertHas("tools/dist/pom.xml", artifactId);
  }

  @Test
  void eachModuleHasARow() throws IOException {
    try (Stream<Path> folders = Files.list(ROOT.resolve("hive"))) {
      assertThat(folders.filter(folder -> Files.exists(folder.resolve(PROPERTIES))))
          .map(folder -> folder.getFileName().toString())
          .containsExactlyInAnyOrderElementsOf(rows().stream().map(row -> row[3]).toList());
    }
  }

  private static void assertHas(String file, String text) {
    assertThat(ROOT.resolve(file))
        .content(UTF_8)
        .withFailMessage("For a row of versions.txt, %s needs %s", file, text)
        .contains(text);
  }
}
