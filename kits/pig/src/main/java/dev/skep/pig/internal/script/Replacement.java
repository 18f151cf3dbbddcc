package dev.skep.pig.internal.script;

import java.util.List;
import org.apache.pig.impl.util.StringUtils;
import org.jspecify.annotations.Nullable;

/** What a test puts in the place of an alias. */
public sealed interface Replacement {

  /** The default for shell commands: they are an error until the test allows them or skips them. */
  record Refused() implements Replacement {}

  /** Other statements. */
  record Latin(String statements) implements Replacement {}

  /** Delimited rows. Without a schema they take the one that the script gives the alias. */
  record Rows(List<String> rows, char delimiter, @Nullable String schema) implements Replacement {

    /** Takes the delimiter as a character or, as PigStorage does, as the text of an escape. */
    public static Rows of(String[] rows, String delimiter, @Nullable String schema) {
      String character =
          delimiter.length() > 1 ? StringUtils.unescapeInputString(delimiter) : delimiter;
      if (character.length() != 1 || character.charAt(0) > 127) {
        throw new IllegalArgumentException(
            "The delimiter is '%s', but PigStorage needs one ASCII character."
                .formatted(delimiter));
      }
      for (int i = 0; i < rows.length; i++) {
        if (rows[i] == null || rows[i].contains("\n") || rows[i].contains("\r")) {
          throw new IllegalArgumentException(
              "Input row %s %s. Give each row as one line, in an element of its own."
                  .formatted(i + 1, rows[i] == null ? "is null" : "has a line break"));
        }
      }
      return new Rows(List.of(rows), character.charAt(0), schema);
    }
  }
}
