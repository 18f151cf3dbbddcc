package dev.skep.internal.engine;

import static dev.skep.testing.Versions.byVersion;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.klarna.hiverunner.HiveShell;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

/** Each version gives its own answers, under its own defaults. */
class VersionAnswersTest {
  private static final String FAILS = "fails: ";

  @Test
  void theAnswersThatDifferAreThoseOfThisVersion() throws IOException {
    List<String> lines =
        Files.readAllLines(
            Path.of(URI.create(getClass().getResource("/engine/versions.txt").toString())));
    String mark = byVersion("  3:", "  4:");
    SoftAssertions softly = new SoftAssertions();
    try (HiveShell shell = HiveShell.builder().start()) {
      String statement = "";
      String answer = "";
      for (String line : lines) {
        if (line.startsWith(mark)) {
          String expected = line.substring(mark.length()).strip();
          if (expected.startsWith(FAILS)) {
            softly
                .assertThat(answer)
                .as(statement)
                .startsWith(FAILS)
                .contains(expected.substring(FAILS.length()));
          } else {
            softly.assertThat(answer).as(statement).isEqualTo(expected);
          }
        } else if (line.matches("\\w.*")) {
          statement = line;
          answer = answer(shell, statement);
        }
      }
    }
    softly.assertAll();
    assertThat(lines).filteredOn(line -> line.startsWith(mark)).hasSizeGreaterThan(50);
  }

  private static String answer(HiveShell shell, String statement) {
    try {
      return shell.executeQuery(statement, ", ", "null").stream()
          .map(row -> "[" + row + "]")
          .collect(joining());
    } catch (IllegalArgumentException e) {
      return FAILS + ExceptionUtils.getStackTrace(e);
    }
  }
}
