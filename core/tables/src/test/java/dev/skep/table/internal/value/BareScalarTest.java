package dev.skep.table.internal.value;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.table.format.TextFormat;
import dev.skep.table.schema.Column;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BareScalarTest {

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      .NaN   | NaN       | [".NaN"]
      -.inf  | -Infinity | ["-.inf"]
      0x1F   | 31.0      | [31]
      -0o17  | -15.0     | [-15]
      0b101  | 5.0       | [5]
      1_000  | 1000.0    | [1000]
      +.5    | 0.5       | [0.5]
      1E3    | 1000.0    | [1e3]
      007    | 7.0       | ["007"]
      """)
  void isANumberInANumericColumnAndTextElsewhere(String written, String number, String json) {
    Object scalar = BareScalar.of(written);

    assertThat(convert(scalar, "double")).hasToString(number);
    assertThat(convert(scalar, "string")).isEqualTo(written);
    assertThat(convert(List.of(scalar), "string")).isEqualTo(json);
  }

  @Test
  void aListOrMapInATextColumnIsJson() {
    Object value = Map.of("k", Arrays.asList(BareScalar.of("True"), "7", null, 1.5, Map.of()));

    assertThat(convert(value, "string")).isEqualTo("{\"k\":[true,\"7\",null,1.5,{}]}");
  }

  @Test
  void anyScalarIsValidJsonAndAnyTextSurvives() {
    Random random = new Random(1);
    String letters = "01._-+exob\"\\\n";
    for (int round = 0; round < 5_000; round++) {
      StringBuilder text = new StringBuilder();
      random
          .ints(random.nextInt(6), 0, letters.length())
          .forEach(i -> text.append(letters.charAt(i)));
      Object json = convert(List.of(text.toString(), BareScalar.of(text.toString())), "string");

      assertThat((List<?>) convert(json, "array<string>"))
          .hasSize(2)
          .first()
          .isEqualTo(text.toString());
    }
  }

  private static Object convert(Object value, String type) {
    return Converter.forFixtures(TextFormat.DEFAULT).convert(value, Column.of("c", type), "here");
  }
}
