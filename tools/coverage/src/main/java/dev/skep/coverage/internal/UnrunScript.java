package dev.skep.coverage.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.klarna.hiverunner.sql.cli.hive.HiveCliEmulator;
import dev.skep.hadoop.internal.JdkAccess;
import dev.skep.hadoop.internal.log.EngineLog;
import dev.skep.internal.shell.Variables;
import dev.skep.internal.sql.Classifier;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.script.Script;
import dev.skep.script.Statement;
import dev.skep.sql.internal.query.ParsedSql;
import dev.skep.sql.internal.query.ScriptFiles;
import dev.skep.sql.internal.query.TemplateBranch;
import dev.skep.sql.internal.text.TextRange;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** A script as far as it can be read with no test, and so with no variables and no tables. */
public final class UnrunScript {

  /** Where a variable stands, Hive's parser nearly always takes a name, a number or nothing. */
  private static final List<String> VALUES = List.of("x", "1", "");

  /**
   * One statement.
   *
   * @param sql null for a command such as {@code SET}, and for text that Hive's parser refuses
   */
  public record Part(TextRange span, @Nullable ParsedSql sql, boolean isCommand) {}

  private UnrunScript() {}

  /** A file that cannot be read is still a script that no test runs. */
  public static String textOf(String file) {
    try {
      return Script.read(Path.of(file), UTF_8).text();
    } catch (IllegalArgumentException e) {
      return "(Skep cannot read this file as UTF-8 text of at most %s MB.)"
          .formatted(Script.MAX_SIZE >> 20);
    }
  }

  /** The statements of a script. Those of a template have the text of all its branches. */
  public static List<Part> statementsOf(String file, String text) {
    // The parser needs these, and this JVM may have run no test.
    JdkAccess.open();
    EngineLog.install();
    String sql = TemplateBranch.withoutMarkup(text);
    try {
      return HiveCliEmulator.INSTANCE
          .split(new Script(file, sql, 1, UTF_8, Path.of(file), null))
          .stream()
          .filter(statement -> ScriptFiles.counts(statement, HiveCliEmulator.INSTANCE))
          .map(UnrunScript::parse)
          .toList();
    } catch (IllegalArgumentException e) {
      return List.of(new Part(new TextRange(0, text.length()), null, false));
    }
  }

  private static Part parse(Statement statement) {
    TextRange span = ParsedSql.inScript(statement);
    for (String value : VALUES) {
      UnaryOperator<String> fill = text -> Variables.VARIABLE.matcher(text).replaceAll(value);
      try {
        HiveStatement classified =
            new Classifier(fill, new Configuration(false)).classify(statement.text());
        if (classified instanceof HiveStatement.Sql sql) {
          return new Part(span, new ParsedSql(statement, sql, fill), false);
        } else if (classified instanceof HiveStatement.Command) {
          return new Part(span, null, true);
        }
      } catch (IllegalArgumentException | StackOverflowError e) {
        break;
      }
    }
    return new Part(span, null, false);
  }
}
