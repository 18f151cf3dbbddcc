package dev.skep.internal.shell;

import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.sql.HiveStatement.SetValue;
import dev.skep.script.Failure;
import dev.skep.script.Hint;
import dev.skep.script.Statement;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds a statement inside a command. A command such as {@code SET} takes any text, so where its
 * semicolon is missing, the next statement never runs and nothing fails.
 */
final class MissingSemicolon {
  /** How much text Hive's parser is shown at each place where a statement might begin. */
  private static final int WINDOW = 2_000;

  /** The start of a later line, after any block comment. */
  private static final String NEW_LINE = "\\n\\s*+(?:/\\*.{0,500}?\\*/ *+)?(?=[\\p{L}(!])";

  private static final Pattern LINE = Pattern.compile(NEW_LINE);

  /** YAML may have joined the lines, so a statement can also follow the value's first word. */
  private static final Pattern LINE_OR_SECOND_WORD =
      Pattern.compile(NEW_LINE + "|\\A[^=\\n]*+= *+\\S++ ++(?=\\p{L})");

  /** An apostrophe inside a word, from which a client sees a string that holds a semicolon. */
  private static final Pattern APOSTROPHE = Pattern.compile("(?<=\\p{L})'\\p{L}[^';]*+;");

  private static final Pattern CLIENT_COMMAND =
      Pattern.compile("(?i)(source\\s++\\S++|quit|exit|!\\s*+\\p{L}.*)\\s*+");

  /** The end of a piece of SQL that needs more. */
  private static final Pattern OPEN_END =
      Pattern.compile("(?i)(,|\\b(union|intersect|except|minus)(\\s++(all|distinct))?)\\s*+\\z");

  private final Statement statement;
  private final Sandbox sandbox;
  private final String text;
  private final String code;

  private MissingSemicolon(Statement statement, Sandbox sandbox) {
    this.statement = statement;
    this.sandbox = sandbox;
    this.text = statement.text();
    this.code = new SqlText(text).code();
  }

  static Optional<Failure> in(Statement statement, HiveStatement classified, Sandbox sandbox) {
    return classified instanceof HiveStatement.Command command
        ? new MissingSemicolon(statement, sandbox).find(command)
        : Optional.empty();
  }

  private Optional<Failure> find(HiveStatement.Command command) {
    Matcher apostrophe = APOSTROPHE.matcher(text);
    if (apostrophe.find() && code.indexOf('\'') == apostrophe.start()) {
      return Optional.of(
          Failure.reading(
              statement.placeOf(apostrophe.start()),
              "This apostrophe opens a string, so the command swallows the statements after it",
              Hint.of("Remove it, or put a backslash before it.")));
    }
    // A job's name is prose, and "nightly select users" would parse.
    boolean oneWord = command instanceof SetValue set && !set.key().matches(".*(?<!queue)\\.name");
    Matcher start = (oneWord ? LINE_OR_SECOND_WORD : LINE).matcher(code);
    int depth = 0;
    int counted = 0;
    while (start.find()) {
      for (; counted < start.end(); counted++) {
        depth += code.charAt(counted) == '(' ? 1 : code.charAt(counted) == ')' ? -1 : 0;
      }
      int at = start.end();
      if (depth <= 0
          && beginsStatement(at, isOneOfHives(command) && start.group().contains("\n"))
          && !(command instanceof SetValue set && continuesValue(set, at))) {
        String word = text.split("\\s", 2)[0];
        return Optional.of(
            Failure.reading(
                statement.placeOf(at),
                "This statement would not run: the %s at %s has no semicolon, and swallows it"
                    .formatted(word, statement.location()),
                Hint.of("End the " + word + " with a semicolon.")));
      }
    }
    return Optional.empty();
  }

  private static boolean isOneOfHives(HiveStatement.Command command) {
    return command instanceof SetValue set && set.key().matches("(hive|tez|mapred\\w*)\\..*");
  }

  /** Takes whether even SQL with a syntax error counts, as it does where no value is SQL. */
  private boolean beginsStatement(int at, boolean evenIfWrong) {
    String next = window(at);
    if (!(sandbox.classify(next) instanceof HiveStatement.Unparsed unparsed)) {
      return true;
    }
    // It may be cut off, or use the very variable that swallows it.
    boolean incomplete = at + next.length() < text.length() || unparsed.sql().contains("${");
    return CLIENT_COMMAND.matcher(next).matches()
        || ((incomplete || evenIfWrong) && unparsed.beginsAsSql());
  }

  /** A variable may hold a statement, or a part of one, that runs over several lines. */
  private boolean continuesValue(SetValue set, int at) {
    int valueStart = text.indexOf('=') + 1;
    if (valueStart == 0 || valueStart > at || isOneOfHives(set)) {
      return false;
    }
    HiveStatement next = sandbox.classify(window(at));
    if (text.substring(valueStart, at).isBlank()) {
      String name = set.key().replaceFirst("^hivevar:", "");
      return !(next instanceof HiveStatement.Command)
          && (statement.script().text().contains(name + "}") || onlyReads(next));
    }
    String value = window(valueStart).strip();
    HiveStatement whole = sandbox.classify(value);
    return whole instanceof HiveStatement.Sql
        || (onlyReads(next)
            && OPEN_END.matcher(code).region(Math.max(valueStart, at - WINDOW), at).find())
        || (whole instanceof HiveStatement.Unparsed unparsed
            && unparsed.beginsAsSql()
            && (valueStart + WINDOW < text.length() || unparsed.sql().contains("${"))
            && !(next instanceof HiveStatement.Command));
  }

  private static boolean onlyReads(HiveStatement statement) {
    return !(statement instanceof HiveStatement.Sql sql)
        || (sql.root().is("TOK_QUERY") && sql.root().find("TOK_TAB").isEmpty());
  }

  private String window(int from) {
    return text.substring(from, Math.min(text.length(), from + WINDOW));
  }
}
