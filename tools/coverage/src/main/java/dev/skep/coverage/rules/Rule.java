package dev.skep.coverage.rules;

import dev.skep.script.Script;
import dev.skep.sql.internal.text.TextRange;
import java.io.Serializable;

/**
 * One thing that the rows of some test should do in a query.
 *
 * @param script the script in which it is written
 * @param wish what a test would do to meet it, as in "makes x > 1 true"
 */
public record Rule(Id id, Script script, String wish) {

  /**
   * What stays the same from test to test.
   *
   * @param file the script's file, or "" for SQL that is written in a test
   * @param span the part of the script that a report points to
   * @param number tells apart the rules of one goal at one place, as in the value of a variable
   */
  public record Id(String file, TextRange span, Goal goal, int number) implements Serializable {}

  public Goal goal() {
    return id.goal;
  }
}
