package dev.skep.check.internal.rules;

import java.util.Locale;

/** A kind of mistake. Reports, comments and {@code ignore} call it by its {@link #toString}. */
public enum Rule {
  SELF_COMPARISON("A column is compared with itself."),
  NULL_COMPARISON("A value is compared with NULL, which is never true."),
  JOIN_CONDITION("A join has no condition between its sides."),
  COLUMN_ORDER("An INSERT selects the target's columns in another order."),
  OUTER_JOIN_FILTER("A WHERE removes the rows that an outer join keeps."),
  NOT_IN_NULL("NOT IN reads a subquery that can give NULL."),
  BIGINT_STRING("A BIGINT is joined with a STRING, which Hive compares as doubles."),
  DATE_PATTERN("A date pattern has a letter that plainly means another."),
  NO_ORDER("A stored result depends on an order of rows that the query does not give.");

  private final String description;

  Rule(String description) {
    this.description = description;
  }

  public String description() {
    return description;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
