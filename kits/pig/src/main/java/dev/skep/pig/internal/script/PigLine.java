package dev.skep.pig.internal.script;

/** One line of a script, of a parameter file or of an override. Numbers start at 1. */
public record PigLine(String source, int number, String text) {

  public String place() {
    return source + ":" + number;
  }

  /** Says what is wrong with this line, and quotes it. */
  public String explain(String reason) {
    return explain(reason, -1);
  }

  /** Says what is wrong, with a caret under the zero-based column if the line has such a one. */
  public String explain(String reason, int column) {
    String message = "%s: %s\n  %s | %s".formatted(place(), reason, number, text);
    if (column < 0 || column > text.length()) {
      return message;
    }
    String margin = " ".repeat(Integer.toString(number).length());
    return message
        + "\n  "
        + margin
        + " | "
        + text.substring(0, column).replaceAll("[^\t]", " ")
        + "^";
  }
}
