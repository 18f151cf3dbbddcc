package dev.skep.script;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The pieces into which the real clients cut a file, with all their mistakes. A differential test
 * holds these to the clients themselves.
 */
final class RealSplitters {
  private static final Pattern COMMENT_AFTER_END = Pattern.compile("(?:^|;)\\s*+--");

  private RealSplitters() {}

  /** What {@code hive -f} and {@code source} make of a file. */
  static List<String> hiveCli(String text) {
    return atSemicolons(
        text.lines().filter(line -> !line.startsWith("--")).collect(joining("\n", "", "\n")),
        "'\"`");
  }

  /** What {@code beeline -f} makes of a file, or {@code !run} if the file is imported. */
  static List<String> beeline(String text, boolean imported) {
    List<String> pieces = new ArrayList<>();
    Iterator<String> lines = text.lines().iterator();
    while (lines.hasNext()) {
      String first = lines.next().trim();
      if (first.startsWith("!")) {
        pieces.add(first);
      } else if (!first.isEmpty() && !CommentRemover.isComment(first)) {
        String command = imported ? trimmedLines(first, lines) : typedLines(first, lines);
        pieces.addAll(beelinePieces(command));
      }
    }
    pieces.removeIf(CommentRemover::isComment);
    return pieces;
  }

  private static List<String> beelinePieces(String command) {
    return atSemicolons(command.trim(), "'\"");
  }

  /** Reads on until a line, without its comment, ends in a semicolon. Empty lines are lost. */
  private static String typedLines(String first, Iterator<String> more) {
    CommentRemover comments = new CommentRemover();
    String line = comments.nextLine(first);
    StringBuilder command = new StringBuilder(line);
    while (!isComplete(command, line) && more.hasNext()) {
      line = comments.nextLine(more.next());
      command.append(line.isEmpty() ? "" : "\n").append(line);
    }
    return command.toString();
  }

  private static boolean isComplete(StringBuilder command, String lastLine) {
    if (lastLine.trim().endsWith(";")) {
      return true;
    }
    // After a string that ends in a backslash, Beeline fails to remove a comment. A semicolon
    // before that comment still ends the command.
    if (!COMMENT_AFTER_END.matcher(lastLine).find()) {
      return false;
    }
    List<String> pieces = beelinePieces(command.toString());
    return !pieces.isEmpty() && pieces.get(pieces.size() - 1).trim().startsWith("--");
  }

  /** Reads on until a line ends in a semicolon, and only then removes the comments. */
  private static String trimmedLines(String first, Iterator<String> more) {
    StringBuilder command = new StringBuilder(first);
    String line = first;
    while (!line.endsWith(";") && more.hasNext()) {
      line = more.next().trim();
      command.append('\n').append(line);
    }
    return new CommentRemover().nextLine(command + (line.endsWith(";") ? "" : ";"));
  }

  /**
   * Cuts text at each semicolon that is not in quotes or after a backslash. Neither client knows
   * comments at this step.
   */
  private static List<String> atSemicolons(String text, String quotes) {
    List<String> pieces = new ArrayList<>();
    StringBuilder piece = new StringBuilder();
    int openQuote = -1;
    boolean escaped = false;
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      if (c != ';' || openQuote >= 0) {
        piece.append(c);
      } else if (text.startsWith("\\", at - 1)) {
        piece.setCharAt(piece.length() - 1, ';');
      } else {
        pieces.add(piece.toString());
        piece.setLength(0);
      }
      if (!escaped && quotes.indexOf(c) >= 0) {
        openQuote = openQuote < 0 ? c : openQuote == c ? -1 : openQuote;
      }
      escaped = c == '\\' && !escaped;
    }
    // Beeline waits in vain for the rest of a command that ends in a backslash.
    boolean lost = text.endsWith("\\") || (openQuote < 0 && text.endsWith("\\;"));
    if (!piece.isEmpty() && !lost) {
      pieces.add(piece.toString());
    }
    return pieces;
  }
}
