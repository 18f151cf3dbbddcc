package dev.skep.vary.runs;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * One thing that happened in a run of a test.
 *
 * @param place the file and line
 * @param step is the same for a statement and what it wrote, and for that statement in another run
 * @param subject names what was done or read, such as {@code the statement} or {@code mart.peak}
 * @param error null if nothing failed
 * @param rows null if there are none to compare
 * @param isOutput whether the rows are the work of the scripts, and not only what the test gave
 */
public record Observation(
    String place,
    String step,
    Kind kind,
    String subject,
    @Nullable SeenError error,
    @Nullable SeenRows rows,
    boolean isOutput)
    implements Serializable {

  /** What was observed. */
  public enum Kind {
    /** A statement, with its result if it has one. */
    STATEMENT,
    /** The rows of a check's query, or of a CTE or a subquery that the test checks. */
    CHECK,
    /** A job's exit code or output, or a result such as that of SET, which the test checks. */
    PRINTED,
    /** The rows that a statement writes to a folder. */
    FOLDER,
    /** A table or a view, just after a statement has written or defined it. */
    WRITTEN_TABLE,
    /** A table or a view at the end of the run. */
    FINAL_TABLE
  }

  /** What an error means for the test. */
  public enum Consequence {
    FAILS_THE_TEST,
    /** The scripts end, in the error that the test expects. */
    EXPECTED,
    /** The script goes on as it has asked to, or it was only Skep that looked at a table. */
    NONE
  }

  /** An error, with its whole message. */
  public record SeenError(String text, Consequence consequence) implements Serializable {}

  /** Is the same for the same observation in another run. */
  public String id() {
    return step + " " + subject;
  }

  public boolean isTable() {
    return kind == Kind.WRITTEN_TABLE || kind == Kind.FINAL_TABLE;
  }

  /** How a message names the rows. */
  public String nameOfRows() {
    return kind == Kind.STATEMENT ? "the result" : subject;
  }

  Observation at(String otherStep, boolean output) {
    return new Observation(place, otherStep, kind, subject, error, rows, output);
  }

  Observation inOrder() {
    SeenRows ordered = rows == null ? null : rows.with(rows.values(), true);
    return new Observation(place, step, kind, subject, error, ordered, isOutput);
  }

  Observation withoutError() {
    return new Observation(place, step, kind, subject, null, null, false);
  }
}
