package dev.skep.internal.shell;

import java.util.BitSet;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A statement with its string literals blanked out, so that a search finds only its code. */
final class SqlText {
  private static final Pattern QUOTED =
      Pattern.compile("(?s)'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"|`[^`]*+`");
  private static final Pattern COMMENT_CLAUSE = Pattern.compile("(?i)\\bcomment\\s*+'++");
  private static final char BLANK = '\'';

  private final String code;
  private final BitSet commentClauses = new BitSet();

  SqlText(String statement) {
    StringBuilder blanked = new StringBuilder(statement);
    for (Matcher quoted = QUOTED.matcher(statement); quoted.find(); ) {
      for (int i = quoted.start();
          i < quoted.end() && statement.charAt(quoted.start()) != '`';
          i++) {
        blanked.setCharAt(i, BLANK);
      }
    }
    this.code = blanked.toString();
    COMMENT_CLAUSE
        .matcher(code)
        .results()
        .forEach(found -> commentClauses.set(found.start(), found.end()));
  }

  /** The statement, at its own length, with a quote for each character of a literal. */
  String code() {
    return code;
  }

  boolean isInLiteral(int index) {
    return code.charAt(index) == BLANK;
  }

  /** Whether the index is in the string of a {@code COMMENT '...'} clause. */
  boolean isInCommentClause(int index) {
    return commentClauses.get(index);
  }

  /** Finds {@code name} as a whole word, from an index on. */
  OptionalInt find(String name, int from) {
    Matcher word = Pattern.compile("(?iu)(?<!\\w)" + Pattern.quote(name) + "(?!\\w)").matcher(code);
    return word.find(from) ? OptionalInt.of(word.start()) : OptionalInt.empty();
  }
}
