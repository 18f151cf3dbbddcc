package dev.skep.internal.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.klarna.hiverunner.HiveShell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingTest {

  @Test
  void theDocsListEachSettingWithItsDefault() throws IOException {
    List<String> rows =
        Files.readAllLines(Path.of("../../docs/configuration.md")).stream()
            .filter(line -> line.startsWith("| `skep."))
            .toList();
    Pattern key = Pattern.compile("skep\\.\\w+");

    assertThat(
            rows.stream()
                .map(row -> row.split("\\|", -1))
                .flatMap(
                    cells ->
                        key.matcher(cells[1])
                            .results()
                            .map(found -> found.group() + "=" + cells[2].replaceAll("[ `,]", ""))))
        .containsExactlyInAnyOrderElementsOf(
            Stream.of(Setting.values()).map(one -> one + "=" + one.defaultValue()).toList());
  }

  @ParameterizedTest
  @CsvSource({
    "skep.maxrows, 5, did you mean 'skep.maxRows'",
    "Skep.clok, 2024-01-01, did you mean 'skep.clock'",
    "skep.internal.lease, 1, Skep has no setting skep.internal.lease",
    "skep.showLog, yes, Set it to true or false",
    "skep.maxRows, -1, Set it to a whole number",
    "skep.clock, tomorrow, Set it to a date"
  })
  void aMisspeltKeyOrValueIsRefused(String key, String value, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> HiveShell.builder().setting(key, value))
        .withMessageContaining(message);
  }

  @Test
  void aSettingThatComesTooLateIsRefused() {
    Setting.checkAfterStart("skep.maxRows", "5");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Setting.checkAfterStart("skep.writablePaths", "/"))
        .withMessageContaining("cannot change once the shell has started");
  }
}
