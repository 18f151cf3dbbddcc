package dev.skep.script;

import java.util.regex.Pattern;

/**
 * What Hive makes of one piece of a script. Two pieces that differ only in their comments and
 * layout have equal meanings.
 *
 * @param code the piece without its comments; for SQL, with one space between its tokens at most
 */
record NormalizedText(Type type, String code) {
  enum Type {
    /** Only line comments, which the clients skip. */
    NOTHING,
    COMMAND,
    SQL
  }

  private static final Pattern SPACES = Pattern.compile("\\s++");

  static NormalizedText of(String piece) {
    String bare = CommentRemover.clean(piece);
    if (bare.isEmpty()) {
      return new NormalizedText(Type.NOTHING, "");
    }
    return Lexer.COMMAND.matcher(bare).lookingAt()
        ? new NormalizedText(Type.COMMAND, bare)
        : new NormalizedText(Type.SQL, withoutComments(piece));
  }

  boolean endsTheScript() {
    return type == Type.COMMAND && code.matches("(?i)!?(quit|exit)|!q");
  }

  /** Whether the two differ only in white space, including that inside strings. */
  boolean isSpacedVersionOf(NormalizedText other) {
    return type == other.type
        && SPACES.matcher(code).replaceAll("").equals(SPACES.matcher(other.code).replaceAll(""));
  }

  private static String withoutComments(String sql) {
    StringBuilder code = new StringBuilder();
    StringBuilder unquoted = new StringBuilder();
    int copied = 0;
    for (QuoteOrComment span : QuoteOrComment.allIn(sql)) {
      unquoted.append(sql, copied, span.start());
      copied = span.end();
      if (span.type() == QuoteOrComment.Type.QUOTED || isHintOrUnclosed(span, sql)) {
        code.append(SPACES.matcher(unquoted).replaceAll(" ")).append(span.in(sql));
        unquoted.setLength(0);
      } else {
        unquoted.append(' ');
      }
    }
    unquoted.append(sql, copied, sql.length());
    return code.append(SPACES.matcher(unquoted).replaceAll(" ")).toString().trim();
  }

  private static boolean isHintOrUnclosed(QuoteOrComment span, String sql) {
    return span.type() == QuoteOrComment.Type.BLOCK_COMMENT
        && (sql.startsWith("/*+", span.start())
            || QuoteOrComment.blockCommentEnd(sql, span.start()) < 0);
  }
}
