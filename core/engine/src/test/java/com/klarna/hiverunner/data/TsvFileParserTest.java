package com.klarna.hiverunner.data;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.skep.testing.OnDefaultHiveOnly;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@OnDefaultHiveOnly
class TsvFileParserTest {

  private static final List<String> TWO = List.of("x", "y");

  @TempDir Path folder;

  @Test
  void byDefaultAnEmptyCellIsNullQuotesAreDataAndEveryLineIsARow() throws IOException {
    TsvFileParser parser = new TsvFileParser();

    assertThat(parser.hasColumnNames()).isFalse();
    assertThat(parser.parse(file("x\ty\n\"a\t\n"), null, TWO))
        .containsExactly(new Object[] {"x", "y"}, new Object[] {"\"a", null});
  }

  @Test
  void keepsTheLeadingCellsAndRefusesTooFew() throws IOException {
    assertThat(new TsvFileParser().parse(file("a\tb\tc"), null, TWO))
        .containsExactly(new Object[] {"a", "b"});
    assertThatIllegalStateException()
        .isThrownBy(() -> new TsvFileParser().parse(file("a\tb\nc"), null, TWO))
        .withMessageContaining("rows:2");
  }

  @Test
  void followsItsOptions() throws IOException {
    File file = Files.writeString(folder.resolve("wide"), "B|a\n-|\né|-", UTF_16).toFile();
    TsvFileParser parser =
        new TsvFileParser().withDelimiter("|").withNullValue('-').withCharset(UTF_16).withHeader();

    assertThat(parser.hasColumnNames()).isTrue();
    assertThat(parser.getColumnNames(file)).containsExactly("B", "a");
    assertThat(parser.parse(file, null, TWO))
        .containsExactly(new Object[] {null, ""}, new Object[] {"é", null});
    assertThat(parser.withoutHeader().parse(file, null, TWO)).hasSize(3);
  }

  private File file(String text) throws IOException {
    return Files.writeString(folder.resolve("rows"), text).toFile();
  }
}
