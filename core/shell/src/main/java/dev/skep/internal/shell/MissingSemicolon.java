package dev.skep.internal.shell;

import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.sql.HiveStatement.SetValue;
import dev.skep.script.Failure;
import dev.skep.script.Hint;
import dev.skep.script.Place;
import dev.skep.script.Script;
import dev.skep.script.Statement;
import dev.skep.table.internal.Names;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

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

  /**
   * Where a swallowed statement may begin: on a new line or, as YAML may have joined the lines,
   * after the first word of a SET's value.
   */
  private static final Pattern LINE_OR_SECOND_WORD =
      Pattern.compile(NEW_LINE + "|\\A[^=\\n]*+= *+\\S++ ++(?=\\p{L})");

  /** Words that begin a statement even if it has a syntax error, and begin no expression. */
  private static final Pattern SURE_START =
      Pattern.compile(
          "(?i)(insert\\s++(into|overwrite)|merge\\s++into|delete\\s++from|load\\s++data"
              + "|(create|drop|alter|truncate)\\s++((external|temporary|or\\s++replace)\\s++)*+(table|view|database)"
              + "|with\\s++\\w++\\s++as(?=\\s*+\\())\\b");

  /**
   * Where a swallowed statement may begin in SQL from YAML. That can be after any word, since YAML
   * joins lines unless they stand under '|'.
   */
  private static final Pattern IN_JOINED_LINES =
      Pattern.compile(
          "(?i) (?=" + SURE_START + "|select\\s.{1,500}?\\sfrom\\s|set\\s++[^\\s=]++=)");

  /** What follows a semicolon that was meant to end a statement. */
  private static final Pattern NEXT_STATEMENT =
      Pattern.compile("(?i);\\h*+\\R\\s*+(?=" + SURE_START + "|set\\s|select\\s)");

  /** An apostrophe in a word such as "it's". It opens a string that hides the next semicolon. */
  private static final Pattern APOSTROPHE = Pattern.compile("(?<=\\p{L})'\\p{L}[^';]*+;");

  private static final Pattern CLIENT_COMMAND =
      Pattern.compile("(?i)(source\\s++\\S++|quit|exit|!\\s*+\\p{L}.*)\\s*+");

  /** A comma or a set operator at the end of some SQL, which shows that the SQL goes on. */
  private static final Pattern OPEN_END =
      Pattern.compile("(?i)(,|\\b(union|intersect|except|minus)(\\s++(all|distinct))?)\\s*+\\z");

  /** A comma, operator or keyword that ends a line, and so shows that the next continues it. */
  private static final Pattern OPERATOR_AT_END =
      Pattern.compile("(?i)([,.+<>=|]|\\b(and|or|not|as|by|on|when|then|else))\\s*+\\z");

  private static final Pattern QUERY = Pattern.compile("(?i)\\(|(select|with|from|values)\\b");

  private static final List<String> VERBS =
      List.of(
          "select insert update delete merge create alter drop truncate load use show describe explain analyze msck export import grant revoke"
              .split(" ", -1));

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
    return strayQuote().or(() -> swallowed(command));
  }

  private Optional<Failure> strayQuote() {
    Matcher apostrophe = APOSTROPHE.matcher(text);
    int quote = code.indexOf('\'');
    boolean inWord = apostrophe.find() && quote == apostrophe.start();
    if (!inWord
        && NEXT_STATEMENT
            .matcher(text)
            .results()
            .noneMatch(end -> code.charAt(end.start()) == '\'')) {
      return Optional.empty();
    }
    return Optional.of(
        Failure.reading(
            statement.placeOf(quote),
            "This %s opens a string, so the command swallows the statements after it"
                .formatted(inWord ? "apostrophe" : "quote"),
            Hint.of("Remove it, or put a backslash before it.")));
  }

  private Optional<Failure> swallowed(HiveStatement.Command command) {
    // A job's name is prose, and "nightly select users" would parse.
    boolean oneWord = command instanceof SetValue set && !set.key().matches(".*(?<!queue)\\.name");
    Stream<MatchResult> starts = (oneWord ? LINE_OR_SECOND_WORD : LINE).matcher(code).results();
    if (mayHaveJoinedLines()) {
      starts = Stream.concat(starts, IN_JOINED_LINES.matcher(code).results());
    }
    BitSet enclosed = inParentheses();
    String word = text.split("\\s", 2)[0];
    return starts
        .filter(start -> !enclosed.get(start.end()))
        .filter(start -> beginsStatement(command, start.end(), start.group().contains("\n")))
        .filter(start -> !(command instanceof SetValue set && continuesValue(set, start.end())))
        .findFirst()
        .map(
            start ->
                Failure.reading(
                    statement.placeOf(start.end()),
                    "This statement would not run: the %s at %s has no semicolon, and swallows it"
                        .formatted(word, statement.location()),
                    Hint.of("End the " + word + " with a semicolon.")));
  }

  private boolean mayHaveJoinedLines() {
    return statement.script().kind() == Script.Kind.YAML;
  }

  /** The characters between two parentheses. One that is never closed encloses nothing. */
  private BitSet inParentheses() {
    BitSet enclosed = new BitSet();
    Deque<Integer> open = new ArrayDeque<>();
    for (int i = 0; i < code.length(); i++) {
      if (code.charAt(i) == '(') {
        open.push(i);
      } else if (code.charAt(i) == ')' && !open.isEmpty()) {
        enclosed.set(open.pop() + 1, i);
      }
    }
    return enclosed;
  }

  private static boolean isOneOfHives(HiveStatement.Command command) {
    return command instanceof SetValue set && set.key().matches("(hive|tez|mapred\\w*)\\..*");
  }

  private boolean beginsStatement(HiveStatement.Command command, int at, boolean onNewLine) {
    String next = window(at);
    if (!(sandbox.classify(next) instanceof HiveStatement.Unparsed unparsed)
        || CLIENT_COMMAND.matcher(next).matches()
        || ((onNewLine || mayHaveJoinedLines()) && SURE_START.matcher(next).lookingAt())) {
      return true;
    }
    // A real statement may fail to parse because the window cuts it off, or because it uses the
    // variable that this SET was meant to define.
    boolean incomplete = at + next.length() < text.length() || unparsed.sql().contains("${");
    // None of Hive's own settings holds SQL, so there even SQL with a syntax error counts.
    return ((incomplete || (onNewLine && isOneOfHives(command))) && unparsed.beginsAsSql())
        || (onNewLine && standsAlone(at) && beginsWithVerb(next));
  }

  /** Whether a line is laid out as a statement, and not as the rest of the line above it. */
  private boolean standsAlone(int at) {
    return indentation(statement.placeOf(at)) <= indentation(statement.placeOf(0))
        && !endsBefore(at, OPERATOR_AT_END);
  }

  private static int indentation(Place place) {
    return place.offset() - place.script().text().lastIndexOf('\n', place.offset() - 1);
  }

  /** Whether the text begins with a verb of SQL, or parses once a misspelt one is corrected. */
  private boolean beginsWithVerb(String next) {
    String[] words = next.split("\\b", 2);
    return words.length == 2
        && Names.nearest(words[0], VERBS)
            .filter(
                verb ->
                    verb.equalsIgnoreCase(words[0])
                        || sandbox.classify(verb + words[1]) instanceof HiveStatement.Sql)
            .isPresent();
  }

  /** A variable may hold a statement, or a part of one, that runs over several lines. */
  private boolean continuesValue(SetValue set, int at) {
    int valueStart = text.indexOf('=') + 1;
    if (valueStart == 0 || valueStart > at || isOneOfHives(set)) {
      return false;
    }
    HiveStatement next = sandbox.classify(window(at));
    boolean isCommand = next instanceof HiveStatement.Command;
    if (text.substring(valueStart, at).isBlank()) {
      return !isCommand && (isUsed(set) || onlyReads(next));
    }
    HiveStatement whole = sandbox.classify(window(valueStart).strip());
    if (whole instanceof HiveStatement.Unparsed unparsed && unparsed.beginsAsSql() && !isCommand) {
      boolean incomplete = valueStart + WINDOW < text.length() || unparsed.sql().contains("${");
      // The script may add the rest of the statement where it uses the variable.
      if (incomplete
          || (next instanceof HiveStatement.Unparsed && (isUsed(set) || onlyReads(next)))) {
        return true;
      }
    }
    return whole instanceof HiveStatement.Sql || (onlyReads(next) && endsBefore(at, OPEN_END));
  }

  private boolean isUsed(SetValue set) {
    return statement.script().text().contains(set.key().replaceFirst("^hivevar:", "") + "}");
  }

  private static boolean onlyReads(HiveStatement statement) {
    return statement instanceof HiveStatement.Sql sql
        ? sql.root().is("TOK_QUERY") && sql.root().find("TOK_TAB").isEmpty()
        : QUERY.matcher(statement.text()).lookingAt();
  }

  private boolean endsBefore(int at, Pattern end) {
    return end.matcher(code).region(Math.max(0, at - WINDOW), at).find();
  }

  private String window(int from) {
    return text.substring(from, Math.min(text.length(), from + WINDOW));
  }
}
