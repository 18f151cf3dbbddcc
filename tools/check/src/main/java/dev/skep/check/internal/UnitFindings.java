package dev.skep.check.internal;

import dev.skep.script.Failure;
import dev.skep.script.Hint;
import dev.skep.script.Place;
import dev.skep.script.Statement;
import java.util.ArrayList;
import java.util.List;

/** What the check of one script or job, or of the schema, has come to. */
final class UnitFindings {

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

  private final List<Finding> findings = new ArrayList<>();
  private final List<Place> compiled = new ArrayList<>();
  private final List<Blocked> blocked = new ArrayList<>();

  void add(Finding finding) {
    findings.add(finding);
  }

  void compiled(Statement statement) {
    compiled.add(statement.placeOf(0));
  }

  void blocked(Statement statement, Finding cause) {
    blocked.add(new Blocked(statement.placeOf(0), cause));
  }

  List<Finding> findings() {
    return findings;
  }

  List<Place> compiled() {
    return compiled;
  }

  List<Blocked> blocked() {
    return blocked;
  }

  /** How many of its statements have failed. */
  long failures() {
    return blocked.size() + findings.stream().filter(finding -> finding.fails(false)).count();
  }
}
