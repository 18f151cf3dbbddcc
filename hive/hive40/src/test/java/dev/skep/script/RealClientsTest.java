package dev.skep.script;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.antlr.runtime.ANTLRStringStream;
import org.antlr.runtime.RecognitionException;
import org.antlr.runtime.Token;
import org.apache.hadoop.hive.ql.parse.HiveLexer;
import org.apache.hadoop.hive.ql.processors.HiveCommand;
import org.apache.hive.common.util.HiveStringUtils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares the reading of random files with that of Hive's own clients and lexer. */
class RealClientsTest {
  private static final int ROUNDS = 3_000;
  private static final List<String> NOISE =
      List.of("A", "B", " ", " ", "C", ";", "'", "\"", "`", "--", "#", "\\", "/ *");

  private final Random random = new Random(20240301);

  @ParameterizedTest
  @ValueSource(strings = {"hive -f", "beeline -f", "!run"})
  void aFileIsRefusedIfAndOnlyIfTheClientGetsItWrong(String how, @TempDir Path folder)
      throws Exception {
    RealClients real = new RealClients(folder);
    Client client = how.equals("hive -f") ? Client.HIVE_CLI : Client.BEELINE;
    Statement importer = Lexer.split(Script.of("main.hql", "!run")).get(0);
    int refused = 0;

    for (int round = 0; round < ROUNDS; round++) {
      String text = script();
      Script file = Script.of("random.hql", text).as(Script.Kind.FILE);
      file = how.equals("!run") ? file.importedBy(importer) : file;
      List<String> sent =
          understood(
              switch (how) {
                case "hive -f" -> real.hiveCli(text);
                case "beeline -f" -> real.beeline(text);
                default -> real.beelineImport(text);
              });

      Optional<List<String>> accepted = read(client, file);
      if (accepted.isPresent()) {
        assertThat(accepted.get()).as(text).isEqualTo(sent);
      } else {
        refused++;
        // No client reads a YAML test's SQL, so that gives the statements as they were meant.
        assertThat(read(client, file.as(Script.Kind.YAML)))
            .as(text)
            .isNotEqualTo(Optional.of(sent));
      }
    }
    assertThat(refused).isBetween(ROUNDS / 5, ROUNDS * 4 / 5);
  }

  private static Optional<List<String>> read(Client client, Script script) {
    try {
      return Optional.of(understood(client.split(script).stream().map(Statement::text).toList()));
    } catch (ScriptException e) {
      assertThat(e).hasMessageMatching("(?s)random.hql:\\d+: .*");
      return Optional.empty();
    }
  }

  /**
   * For each piece that is not skipped, the command that Hive runs or the tokens that it parses.
   */
  private static List<String> understood(List<String> pieces) {
    List<String> meanings = new ArrayList<>();
    for (String piece : pieces) {
      String bare = HiveStringUtils.removeComments(piece).trim();
      if (!bare.isEmpty()) {
        meanings.add(HiveCommand.find(bare.split("\\s+")) == null ? tokens(piece) : bare);
      }
    }
    return meanings;
  }

  private static String tokens(String sql) {
    List<String> tokens = new ArrayList<>();
    HiveLexer lexer =
        new HiveLexer(new ANTLRStringStream(sql)) {
          @Override
          public void reportError(RecognitionException e) {
            tokens.add("(not a token)");
          }
        };
    for (Token next = lexer.nextToken(); next.getType() != Token.EOF; next = lexer.nextToken()) {
      if (next.getChannel() == Token.DEFAULT_CHANNEL) {
        tokens.add(next.getText());
      }
    }
    return tokens.toString();
  }

  private String script() {
    StringBuilder script = new StringBuilder();
    for (int left = 1 + random.nextInt(3); left > 0; left--) {
      script.append(gap());
      if (random.nextInt(3) == 0) {
        script.append(pick("SET A=", "dfs -ls ")).append(pick("1", "/x/*", "a\\;b", quoted('\'')));
        script.append(pick("", "", " --" + noise() + "\n"));
      } else {
        script.append("SELECT");
        for (int words = 1 + random.nextInt(3); words > 0; words--) {
          script.append(' ').append(gap());
          script.append(pick("X", "1-2", "/*+ H(A) */", quoted('\''), quoted('"'), quoted('`')));
        }
      }
      script.append(left == 1 ? pick(";", ";", "\n") : pick(";", ";\n", ";\n"));
    }
    return script.append(gap()).toString();
  }

  private String gap() {
    return switch (random.nextInt(12)) {
      case 0 -> " --" + noise() + "\n";
      case 1 -> "\n--" + noise() + "\n";
      case 2 -> "\n  --" + noise() + "\n";
      case 3 -> "/* " + noise("\n") + " */";
      case 4, 5 -> "\n";
      default -> "";
    };
  }

  private String quoted(char quote) {
    return quote == '`'
        ? "`A" + noise().replace("`", "``") + "`"
        : quote
            + noise("\n", "\n ").replace("\\", "\\\\").replace("" + quote, "\\" + quote)
            + quote;
  }

  private String noise(String... more) {
    List<String> pieces = new ArrayList<>(NOISE);
    pieces.addAll(List.of(more));
    StringBuilder noise = new StringBuilder();
    random.ints(random.nextInt(5), 0, pieces.size()).forEach(i -> noise.append(pieces.get(i)));
    return noise.toString();
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
