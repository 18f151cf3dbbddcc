package dev.skep.script;

import java.util.ArrayList;
import java.util.List;

/** A stretch of SQL in which, to Hive's lexer, a semicolon is no token. */
record QuoteOrComment(Type type, int start, int end) {
  enum Type {
    QUOTED,
    LINE_COMMENT,
    BLOCK_COMMENT
  }

  /** Finds the spans of a text, in order. One that is never closed runs to the end. */
  static List<QuoteOrComment> allIn(String text) {
    List<QuoteOrComment> spans = new ArrayList<>();
    int at = 0;
    while (at < text.length()) {
      int start = at;
      char c = text.charAt(at);
      if (c == '\'' || c == '"' || c == '`') {
        at = quoteEnd(text, at);
        spans.add(new QuoteOrComment(Type.QUOTED, start, at));
      } else if (text.startsWith("--", at)) {
        int end = text.indexOf('\n', at);
        at = end < 0 ? text.length() : end;
        spans.add(new QuoteOrComment(Type.LINE_COMMENT, start, at));
      } else if (text.startsWith("/*", at)) {
        int end = blockCommentEnd(text, at);
        at = end < 0 ? text.length() : end;
        spans.add(new QuoteOrComment(Type.BLOCK_COMMENT, start, at));
      } else {
        at++;
      }
    }
    return spans;
  }

  /** Returns the index after the comment that opens at {@code start}, or -1. Comments nest. */
  static int blockCommentEnd(String text, int start) {
    int at = start;
    int depth = 0;
    while (at < text.length()) {
      int change = text.startsWith("/*", at) ? 1 : text.startsWith("*/", at) ? -1 : 0;
      depth += change;
      at += change == 0 ? 1 : 2;
      if (depth == 0) {
        return at;
      }
    }
    return -1;
  }

  private static int quoteEnd(String text, int start) {
    char quote = text.charAt(start);
    int at = start + 1;
    while (at < text.length() && text.charAt(at) != quote) {
      at += text.charAt(at) == '\\' && quote != '`' ? 2 : 1;
    }
    return Math.min(at + 1, text.length());
  }

  String in(String text) {
    return text.substring(start, end);
  }
}
