package dev.skep.sql.internal.query;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TemplateBranchTest {

  /** The capital letters of a template stand for the text that was rendered. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {% if a %}x{%- elif b %}Y{% else %}z{% endif %} | if SKIPPED, elif RENDERED, else SKIPPED
          {% for a in b %}X{% if c %}y{% endif %}{% endfor %} | if SKIPPED, for RENDERED
          {% macro m() %}x{% endmacro %}{% if a %}{{ m() }}{% endif %} | macro SKIPPED, if UNKNOWN
          {% set a %}{% if b %}x{% endif %}{% endset %}{% if c %}y{% endif %} | if UNKNOWN, if SKIPPED
          {% if a %} {% set b = 1 %} {% endif %}{# {% if c %}x{% endif %} #} | ''
          {% raw %}{% if a %}x{% endif %}{% endraw %} | ''
          """)
  void findsEachBranchThatHasOutput(String template, String expected) {
    BitSet copied = new BitSet();
    IntStream.range(0, template.length())
        .filter(i -> Character.isUpperCase(template.charAt(i)))
        .forEach(copied::set);

    assertThat(
            TemplateBranch.in(template, copied).stream()
                .map(branch -> branch.tag().of(template).split(" ", -1)[1] + " " + branch.state())
                .collect(joining(", ")))
        .isEqualTo(expected);
  }
}
