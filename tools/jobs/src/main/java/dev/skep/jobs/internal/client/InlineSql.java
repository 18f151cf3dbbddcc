package dev.skep.jobs.internal.client;

import dev.skep.script.Place;
import dev.skep.script.Script;

/**
 * Finds where in a shell script some SQL was written. Bash has replaced variables and quotes in it,
 * so only pieces of the SQL are in the script.
 *
 * @param call the line that gave the SQL to a client
 */
record InlineSql(String sql, Place call) {

  /** A shorter piece may be in the script by chance. */
  private static final int LEAST_MATCH = 6;

  /** How far on each side of a character the two texts are compared. */
  private static final int REACH = 200;

  /**
   * The SQL as a script that the real client must read rightly, with places in the shell script.
   */
  Script script() {
    return Script.of(call.script().name(), sql).as(Script.Kind.FILE).renderedAs(sql, this::placeOf);
  }

  /**
   * Finds a character of the SQL in the script: at the place where most of the text around it is
   * the same and, among equal places, nearest to the call.
   */
  private Place placeOf(int index) {
    if (sql.isEmpty()) {
      return call;
    }
    int inSql = Math.min(index, sql.length() - 1);
    char wanted = sql.charAt(inSql);
    String text = call.script().text();
    int best = call.offset();
    int bestLength = LEAST_MATCH - 1;
    for (int at = text.indexOf(wanted); at >= 0; at = text.indexOf(wanted, at + 1)) {
      int length = agreement(text, at, inSql, 1) + agreement(text, at - 1, inSql - 1, -1);
      if (length > bestLength || (length == bestLength && distance(at) < distance(best))) {
        best = at;
        bestLength = length;
      }
    }
    return new Place(call.script(), best);
  }

  private int distance(int offset) {
    return Math.abs(offset - call.offset());
  }

  private int agreement(String text, int inText, int inSql, int step) {
    int length = 0;
    while (length < REACH
        && text.regionMatches(inText + length * step, sql, inSql + length * step, 1)) {
      length++;
    }
    return length;
  }
}
