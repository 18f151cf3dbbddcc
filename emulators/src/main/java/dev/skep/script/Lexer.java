package dev.skep.script;

import dev.skep.script.Statement.Anchor;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Splits a script at its semicolons and removes its comments, in one pass.
 *
 * <p>Quotes and comments are read as Hive's own lexer reads them, and hints stay. In commands such
 * as {@code SET}, {@code ADD} and {@code dfs} there are no block comments, because a slash and a
 * star are a glob there. Outside quotes, {@code \;} is a semicolon that ends nothing.
 */
public final class Lexer {

  /** A rule that only some shells have. */
  public enum Feature {
    /** A command that begins with {@code !} ends with its line. */
    LINE_COMMANDS,
    /** A line that begins with {@code #} is a comment. */
    HASH_COMMENTS,
    /** In a file, a line that begins with {@code --} inside quotes is text. */
    DASHES_IN_QUOTES
  }

  /** How a statement begins that is not SQL. This runs before there is a Hive to ask. */
  static final Pattern COMMAND =
      Pattern.compile(
          "(?i)!|(set(?!\\s+(role|autocommit)\\s)|reset|add|list|dfs|source|reload|compile|quit|exit"
              + "|delete\\s+(jar|file|archive)s?)(?=[\\s;]|\\z)");

  private final Script script;
  private final String source;
  private final Set<Feature> features;
  private final Matcher command;
  private final List<Statement> statements = new ArrayList<>();
  private final StringBuilder text = new StringBuilder();
  private final List<Anchor> anchors = new ArrayList<>();

  private int position;
  private int copiedUpTo;
  private int line;
  private int countedUpTo;
  private boolean inCommand;

  /** In a Java string, CR LF between quotes is data, unless that is how the other lines end. */
  private boolean linesEndInCrLf;

  private Lexer(Script script, Set<Feature> features) {
    this.script = script;
    this.source = script.text();
    this.features = features;
    this.command = COMMAND.matcher(source);
    this.line = script.firstLine();
    this.linesEndInCrLf = source.endsWith("\r\n");
  }

  /**
   * Returns the statements of {@code script}, none of them empty.
   *
   * @throws ScriptException if a quote or a comment is never closed
   */
  public static List<Statement> split(Script script, Feature... features) {
    Lexer lexer = new Lexer(script, Set.of(features));
    while (lexer.position < lexer.source.length()) {
      lexer.next();
    }
    lexer.endStatement();
    return List.copyOf(lexer.statements);
  }

  /** Tells whether Hive runs {@code statement} as a command, such as SET, rather than as SQL. */
  public static boolean isCommand(Statement statement) {
    return COMMAND.matcher(statement.text()).lookingAt();
  }

  private void next() {
    char c = source.charAt(position);
    if (c == ';') {
      position++;
      endStatement();
    } else if (at("\r\n")) {
      linesEndInCrLf = true;
      position++;
    } else if (at("--") || (c == '#' && features.contains(Feature.HASH_COMMENTS) && opensLine())) {
      lineComment();
    } else if (at("/*") && !inCommand) {
      blockComment();
    } else if (!text.isEmpty()) {
      token(c);
    } else if (Character.isWhitespace(c) || c == '\uFEFF') {
      position++;
    } else if (c == '!' && features.contains(Feature.LINE_COMMANDS)) {
      copyTo(lineEnd());
      endStatement();
    } else {
      inCommand = command.region(position, source.length()).lookingAt();
      token(c);
    }
  }

  private void token(char c) {
    if (c == '\'' || c == '"' || c == '`') {
      quoted(c);
    } else if (at("\\;")) {
      position++;
      copyTo(position + 1);
    } else {
      copyTo(position + (at("\\\\") || at("\\'") || at("\\\"") ? 2 : 1));
    }
  }

  private void quoted(char quote) {
    int opening = position;
    copyTo(position + 1);
    while (position < source.length()) {
      char c = source.charAt(position);
      if (at("--") && isDroppedInQuotes()) {
        dropLine();
      } else if (linesEndInCrLf && at("\r\n")) {
        position++;
      } else {
        boolean escapes = c == '\\' && quote != '`' && position + 1 < source.length();
        copyTo(position + (escapes ? 2 : 1));
        if (c == quote) {
          return;
        }
      }
    }
    throw neverClosed(opening, "quote", String.valueOf(quote));
  }

  /**
   * Whether a line that begins with -- inside quotes is dropped. Hive CLI drops it only if it is
   * not indented. In a Java string it is always dropped, as HiveRunner's suites expect.
   */
  private boolean isDroppedInQuotes() {
    return script.kind() == Script.Kind.STRING
        ? opensLine()
        : source.charAt(position - 1) == '\n' && !features.contains(Feature.DASHES_IN_QUOTES);
  }

  private void lineComment() {
    if (opensLine()) {
      dropLine();
      return;
    }
    int start = position;
    position = lineEnd();
    // Any text is a valid value, so "SET a=b--c;" would silently swallow the next statement.
    if (inCommand && source.substring(start, position).stripTrailing().endsWith(";")) {
      endStatement();
    }
  }

  private void blockComment() {
    int end = QuoteOrComment.blockCommentEnd(source, position);
    if (end < 0) {
      throw neverClosed(
          position, "comment", source.indexOf("/*", position + 2) < 0 ? "*/" : "*/ for each /*");
    }
    if (at("/*+")) {
      copyTo(end);
    } else {
      position = end;
      if (!text.isEmpty()) {
        text.append(' ');
      }
    }
  }

  /** Drops the current line whole: its indentation, which is already copied, and its line end. */
  private void dropLine() {
    text.setLength(Math.max(0, text.length() - indentation()));
    position = Math.min(lineEnd() + 1, source.length());
  }

  private boolean opensLine() {
    int start = position - indentation();
    return start == 0 || source.charAt(start - 1) == '\n';
  }

  private int indentation() {
    int start = position;
    while (start > 0 && (source.charAt(start - 1) == ' ' || source.charAt(start - 1) == '\t')) {
      start--;
    }
    return position - start;
  }

  private int lineEnd() {
    int end = source.indexOf('\n', position);
    return end < 0 ? source.length() : end;
  }

  private boolean at(String token) {
    return source.startsWith(token, position);
  }

  private void copyTo(int end) {
    if (text.isEmpty() || position != copiedUpTo) {
      anchors.add(new Anchor(text.length(), position));
    }
    text.append(source, position, end);
    position = end;
    copiedUpTo = end;
  }

  private void endStatement() {
    if (!text.isEmpty()) {
      for (; countedUpTo < anchors.get(0).inScript(); countedUpTo++) {
        line += source.charAt(countedUpTo) == '\n' ? 1 : 0;
      }
      statements.add(new Statement(script, text.toString().stripTrailing(), line, anchors));
    }
    text.setLength(0);
    anchors.clear();
    inCommand = false;
  }

  private ScriptException neverClosed(int opening, String what, String closer) {
    String reason = "This " + what + " is never closed. Add the closing " + closer;
    return new ScriptException(Failure.reading(script.placeOf(opening), reason), null);
  }
}
