package dev.skep.check.internal;

import dev.skep.script.Failure;
import dev.skep.script.Hint;
import dev.skep.script.Place;
import java.util.ArrayList;
import java.util.List;

/**
 * What the check of one script or job, or of the schema, has come to. The lists grow meanwhile.
 *
 * @param compiled the statements that Hive has compiled, with or without an error
 */
record UnitFindings(
    List<Finding> findings, List<Place> compiled, List<UnitFindings.Blocked> blocked) {

  /** A statement that could not be compiled because of a finding at another. */
  record Blocked(Place place, Finding cause) {

    /** For a reader who is not shown the cause. */
    Finding asFinding() {
      Failure failure =
          Failure.reading(
              place,
              "this needs a statement that fails in " + cause.name(),
              Hint.of(cause.heading()));
      return Finding.of(failure, place, Finding.Kind.NOT_CHECKED, null);
    }
  }

  UnitFindings() {
    this(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
  }

  /** How many of its statements have failed. */
  long failures() {
    return blocked.size() + findings.stream().filter(finding -> finding.fails(false)).count();
  }
}
