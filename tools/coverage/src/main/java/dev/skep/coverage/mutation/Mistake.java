package dev.skep.coverage.mutation;

import java.util.Locale;

/** The kinds of mistake that are planted. */
public enum Mistake {
  BOUND,
  COMPARISON,
  AND_OR,
  CONDITION,
  JOIN,
  DISTINCT,
  UNION,
  FUNCTION,
  SORT,
  WINDOW,
  COALESCE,
  ARITHMETIC,
  LITERAL,
  OVERWRITE,
  /** Never planted: no test would notice the loss of SQL that none runs. */
  DROPPED;

  /** What a report, and a comment in the SQL, call it. */
  public String word() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
