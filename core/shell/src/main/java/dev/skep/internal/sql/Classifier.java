package dev.skep.internal.sql;

import dev.skep.internal.settings.Setting;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.parse.ParseException;
import org.apache.hadoop.hive.ql.processors.HiveCommand;
import org.apache.hive.common.util.HiveStringUtils;

/**
 * Decides what a statement is, by the steps that HiveServer2 takes.
 *
 * @param variables replaces the session's variables in a text
 * @param conf the settings that Hive's parser reads, such as how names are quoted
 */
public record Classifier(UnaryOperator<String> variables, Configuration conf) {
  private static final Pattern TIME_ZONE = Pattern.compile("(?i)time\\s+zone\\s");

  /**
   * Classifies one statement.
   *
   * @throws IllegalArgumentException if its variables refer to each other without end, or it is a
   *     {@code SET} that Skep's own settings do not allow
   */
  public HiveStatement classify(String text) {
    String bare = HiveStringUtils.removeComments(text);
    String[] words = bare.split("\\s+", 3);
    HiveCommand command = HiveCommand.find(words);
    if (command == null) {
      return parse(text, substitute(text));
    }
    String arguments = bare.substring(words[0].length()).strip();
    return switch (command.name()) {
      case "SET" -> set(text, arguments);
      case "RESET" -> reset(text, words(arguments));
      case "ADD", "DELETE", "LIST" -> resources(text, words[0], words(substitute(arguments)));
      case "DFS" -> new HiveStatement.Dfs(text, substitute(arguments));
      default -> new HiveStatement.OtherCommand(text, command.name());
    };
  }

  private HiveStatement parse(String text, String sql) {
    try {
      return new HiveStatement.Sql(text, sql, HiveLibrary.installed().parse(sql, conf));
    } catch (ParseException e) {
      return new HiveStatement.Unparsed(text, sql, String.valueOf(e.getMessage()));
    }
  }

  private HiveStatement set(String text, String arguments) {
    Matcher zone = TIME_ZONE.matcher(arguments);
    String[] parts =
        zone.lookingAt()
            ? new String[] {"hive.local.time.zone", arguments.substring(zone.end())}
            : arguments.split("=", 2);
    HiveStatement.SetValue set =
        new HiveStatement.SetValue(
            text, parts[0].strip(), parts.length == 1 ? null : substitute(parts[1].strip()));
    if (set.value() != null) {
      // Every statement comes this way, whether from a script or JDBC, and for a cluster too.
      Setting.checkAfterStart(set.key().replaceFirst("^system:", ""), set.value());
    }
    return set;
  }

  private static HiveStatement reset(String text, List<String> words) {
    List<String> keys = words.stream().filter(word -> !word.equals("-d")).toList();
    return new HiveStatement.Reset(text, keys, keys.size() < words.size());
  }

  private static HiveStatement resources(String text, String verb, List<String> words) {
    String type = words.isEmpty() ? "" : words.get(0).toLowerCase(Locale.ROOT);
    return new HiveStatement.Resources(
        text,
        verb.toLowerCase(Locale.ROOT),
        type.replaceFirst("s$", ""),
        words.stream().skip(1).toList());
  }

  private static List<String> words(String text) {
    return Stream.of(text.split("\\s+", -1)).filter(word -> !word.isEmpty()).toList();
  }

  private String substitute(String text) {
    try {
      return variables.apply(text);
    } catch (IllegalStateException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }
}
