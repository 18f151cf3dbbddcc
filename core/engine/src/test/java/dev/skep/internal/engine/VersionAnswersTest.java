package dev.skep.internal.engine;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.klarna.hiverunner.HiveShell;
import dev.skep.internal.hive.HiveVersion;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

/** Each version gives its own answers, under its own defaults. */
class VersionAnswersTest {
  private static final String FAILS = "fails: ";

  /** A statement, and the indented answers below it. */
  private static final Pattern ENTRY = Pattern.compile("(?m)^(\\w.*)((?:\\n  .*)*)");

  @Test
  void theAnswersThatDifferAreThoseOfThisVersion() throws IOException {
    String text =
        Files.readString(
            Path.of(URI.create(getClass().getResource("/engine/versions.txt").toString())));

    SoftAssertions softly = new SoftAssertions();
    int compared = 0;
    try (HiveShell shell = HiveShell.builder().start()) {
      for (MatchResult entry : ENTRY.matcher(text).results().toList()) {
        String statement = entry.group(1);
        String answer = answer(shell, statement);
        String expected = null;
        for (String line : entry.group(2).lines().filter(each -> !each.isEmpty()).toList()) {
          String[] hiveAndAnswer = line.split(":", 2);
          if (HiveVersion.installed().isAtLeast(hiveAndAnswer[0])) {
            expected = hiveAndAnswer[1].strip();
          }
        }
        if (expected == null) {
          continue;
        }
        compared++;
        if (expected.startsWith(FAILS)) {
          softly
              .assertThat(answer)
              .as(statement)
              .startsWith(FAILS)
              .contains(expected.substring(FAILS.length()));
        } else {
          softly.assertThat(answer).as(statement).isEqualTo(expected);
        }
      }
    }
    softly.assertAll();
    assertThat(compared).isGreaterThan(50);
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
