package dev.skep.script;

/**
 * Removes comments line by line, as Hive's clients do, and as HiveServer2 does for a command. They
 * know no block comments and no back-ticks, and take any quote after a backslash for escaped.
 */
final class CommentRemover {
  private static final char NONE = 0;

  private char openQuote = NONE;

  /** Returns a whole text without its comments and its empty lines. */
  static String clean(String text) {
    CommentRemover remover = new CommentRemover();
    return String.join(
            "\n", text.lines().map(remover::nextLine).filter(line -> !line.isEmpty()).toList())
        .trim();
  }

  static boolean isComment(String line) {
    String text = line.trim();
    return text.startsWith("--") || text.startsWith("#");
  }

  /** Returns the next line without its comment. A quote stays open from one line to the next. */
  String nextLine(String line) {
    if (openQuote == NONE && isComment(line)) {
      return "";
    }
    StringBuilder kept = new StringBuilder();
    int at = 0;
    while (at < line.length()) {
      if (openQuote == NONE && line.startsWith("--", at)) {
        int end = line.indexOf('\n', at);
        at = end < 0 ? line.length() : end;
        continue;
      }
      char c = line.charAt(at);
      if ((c == '\'' || c == '"') && !line.startsWith("\\", at - 1)) {
        openQuote = openQuote == NONE ? c : openQuote == c ? NONE : openQuote;
      }
      kept.append(c);
      at++;
    }
    return kept.toString();
  }
}
