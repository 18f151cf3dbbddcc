package dev.skep.coverage.rules;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The kinds of thing that a test can exercise. */
public enum Goal {
  STATEMENT("Statements"),
  TRUE("Conditions"),
  FALSE("Conditions"),
  NULL("Conditions"),
  ARM("Arms"),
  BRANCH("Arms"),
  TEMPLATE("Arms"),
  MATCH("Joins"),
  UNMATCHED_LEFT("Joins"),
  UNMATCHED_RIGHT("Joins"),
  SEVERAL_MATCHES("Joins"),
  SEVERAL_GROUPS("Groups"),
  SEVERAL_ROWS("Groups"),
  TIE("Ties");

  private final String heading;

  Goal(String heading) {
    this.heading = heading;
  }

  /** The columns of a report's table. */
  public static List<String> headings() {
    return Stream.of(values()).map(Goal::heading).distinct().toList();
  }

  public String heading() {
    return heading;
  }

  /** What a comment in the SQL calls it. */
  public String word() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
