package dev.skep.table.internal.read;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Splits one kind of text into rows of cells. */
interface Lines {

  String QUOTE_ADVICE =
      "a quoted cell must end with a quote, and a quote inside it is written twice";

  /** The next row, or null at the end. */
  @Nullable TextRow next() throws IOException;

  /** What to tell a user whose row has the wrong number of cells. */
  String widthAdvice();

  /** Whether the row looks as if its cells were quoted, in a syntax that has no quoting. */
  default boolean mistakesQuotes(TextRow row) {
    return false;
  }
}
