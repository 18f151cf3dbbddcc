package dev.skep.script;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Holds the lexer to generated scripts whose statements are known. */
class LexerPropertyTest {
  private static final List<String> NOISE =
      List.of(";", "'", "\"", "`", "--", "#", "!", " ", "é", "${v}");

  private final Random random = new Random(20240229);

  @Test
  void findsEachStatementAtItsPlace() {
    for (int round = 0; round < 3_000; round++) {
      StringBuilder script = new StringBuilder();
      List<String> texts = new ArrayList<>();
      List<Integer> lines = new ArrayList<>();
      for (int left = random.nextInt(5); left > 0; left--) {
        script.append(
            pick("", " ", "\n", "\n\t--" + noise() + "\n", "/*" + noise(" ") + "\n*/", ";"));
        lines.add(1 + (int) script.chars().filter(c -> c == '\n').count());
        texts.add(random.nextInt(4) == 0 ? command(script) : sql(script));
        script.append(left == 1 ? pick("", ";", "\n") : ";");
      }
      String saved =
          random.nextBoolean()
              ? script.toString()
              : "\uFEFF" + (script + "\n").replace("\n", "\r\n");

      List<Statement> found = Lexer.split(Script.of("random.hql", saved));

      assertThat(found).as(saved).map(Statement::text).isEqualTo(texts);
      assertThat(found).as(saved).map(Statement::line).isEqualTo(lines);
      found.forEach(LexerPropertyTest::eachCharacterMapsBackToItself);
    }
  }

  private static void eachCharacterMapsBackToItself(Statement statement) {
    String text = statement.text();
    for (int i = 0; i < text.length(); i++) {
      if (!Character.isWhitespace(text.charAt(i))) {
        assertThat(statement.script().text().charAt(statement.placeOf(i).offset()))
            .isEqualTo(text.charAt(i));
      }
    }
  }

  private String command(StringBuilder script) {
    String text = pick("SET a=", "add jar ", "dfs -ls ") + pick("/x/*", "/*/y", "*/", quoted('\''));
    script.append(text);
    return text;
  }

  private String sql(StringBuilder script) {
    StringBuilder text = new StringBuilder("SELECT");
    script.append(text);
    for (int left = random.nextInt(6); left > 0; left--) {
      switch (random.nextInt(5)) {
        case 0 -> both(script, "--" + noise("/*") + "\n", text, "\n");
        case 1 -> both(script, "/* " + noise("\n") + " */", text, " ");
        case 2 -> both(script, "\n  --" + noise("*/") + "\n", text, "\n");
        default -> both(script, " ", text, " ");
      }
      String token =
          pick("x", "1-2", "a/b*c", "/*+ H(a) */", quoted('\''), quoted('"'), quoted('`'));
      both(script, token, text, token);
    }
    return text.toString();
  }

  private static void both(StringBuilder script, String written, StringBuilder text, String kept) {
    script.append(written);
    text.append(kept);
  }

  private String quoted(char quote) {
    String content = noise("\\", "/*", "*/", "\nx");
    String escaped =
        quote == '`'
            ? content.replace("`", "``").replace("\n", "")
            : content.replace("\\", "\\\\").replace("" + quote, "\\" + quote);
    return quote + escaped + quote;
  }

  private String noise(String... more) {
    List<String> pieces = new ArrayList<>(NOISE);
    pieces.addAll(List.of(more));
    StringBuilder noise = new StringBuilder();
    random.ints(random.nextInt(6), 0, pieces.size()).forEach(i -> noise.append(pieces.get(i)));
    return noise.toString();
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
