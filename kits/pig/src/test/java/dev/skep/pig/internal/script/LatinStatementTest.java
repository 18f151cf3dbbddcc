package dev.skep.pig.internal.script;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LatinStatementTest {
  private static final List<String> GAPS =
      List.of(" ", "\t", "\n", "\r\n", " -- x = 'y; INTO\n", " /* STORE z INTO 'q'; a IF */ ");

  private final Random random = new Random(6);

  private String spaced(String tokens) {
    StringBuilder text = new StringBuilder();
    for (String token : tokens.split(" ", -1)) {
      boolean keyword = token.matches("[A-Z]{2,}");
      text.append(GAPS.get(random.nextInt(GAPS.size())));
      text.append(keyword && random.nextBoolean() ? token.toLowerCase(Locale.ROOT) : token);
    }
    return text.toString();
  }

  @Test
  void spacingCommentsAndCaseChangeNothing() throws Exception {
    for (int i = 0; i < 200; i++) {
      String x = List.of("A", "store_1", "rank", "splitter").get(random.nextInt(4));
      assertThat(LatinStatement.of(spaced(x + " = FILTER b BY s == 'c=d;' ;")))
          .isEqualTo(new LatinStatement.Assigns(List.of(x)));
      assertThat(LatinStatement.of(spaced(x + " , y = m ( b , c ) ;")))
          .isEqualTo(new LatinStatement.Assigns(List.of(x, "y")));
      assertThat(LatinStatement.of(spaced("SPLIT b INTO " + x + " IF f ( n , m ) , y OTHERWISE ;")))
          .isEqualTo(new LatinStatement.Assigns(List.of(x, "y")));
      assertThat(LatinStatement.of(spaced("STORE " + x + " INTO 'INTO' ;")))
          .isEqualTo(new LatinStatement.Stores(x));
      assertThat(
              LatinStatement.of(spaced("DEFINE m ( r ) RETURNS o { " + x + " = LIMIT $r 1 ; } ;")))
          .isEqualTo(new LatinStatement.Assigns(List.of()));
    }
  }
}
