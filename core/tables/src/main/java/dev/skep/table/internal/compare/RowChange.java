package dev.skep.table.internal.compare;

import java.util.List;

/** One row of a difference. A row that is on one side only stands here for both. */
record RowChange(Kind kind, List<?> expected, List<?> actual) {

  /** In the order in which a message lists them. */
  enum Kind {
    DIFFERS('~', "differs", "differ"),
    MISSING('-', "is missing", "are missing"),
    UNEXPECTED('+', "is unexpected", "are unexpected"),
    MATCHES(' ', "matches", "match");

    final char mark;
    private final String singular;
    private final String plural;

    Kind(char mark, String singular, String plural) {
      this.mark = mark;
      this.singular = singular;
      this.plural = plural;
    }

    String verb(int rows) {
      return rows == 1 ? singular : plural;
    }
  }

  static RowChange of(Kind kind, List<?> row) {
    return new RowChange(kind, row, row);
  }
}
