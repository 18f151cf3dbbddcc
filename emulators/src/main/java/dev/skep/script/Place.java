package dev.skep.script;

/**
 * One character of a script.
 *
 * @param offset the character's index in the script's text
 */
public record Place(Script script, int offset) {

  /** How much of a long line is shown on each side of the caret. */
  private static final int REACH = 100;

  /** Returns the number of the line in the file. */
  public int line() {
    return script.firstLine()
        + (int) script.text().chars().limit(offset).filter(c -> c == '\n').count();
  }

  /** Returns {@code reason} after the file and line, above that line, a caret and the imports. */
  public String describe(String reason) {
    String text = script.text();
    int lineStart = text.lastIndexOf('\n', offset - 1) + 1;
    int lineEnd = text.indexOf('\n', offset) < 0 ? text.length() : text.indexOf('\n', offset);
    String line = Integer.toString(line());
    String before =
        offset - lineStart > REACH
            ? "..." + text.substring(offset - REACH, offset)
            : text.substring(lineStart, offset);
    String after =
        lineEnd - offset > REACH
            ? text.substring(offset, offset + REACH) + "..."
            : text.substring(offset, lineEnd);

    StringBuilder message = new StringBuilder(script.name() + ":" + line + ": " + reason);
    message.append("\n  " + line + " | " + (before + after).stripTrailing());
    message.append(
        "\n  " + " ".repeat(line.length()) + " | " + before.replaceAll("[^\t]", " ") + "^");
    for (Statement by = script.importedBy(); by != null; by = by.script().importedBy()) {
      message.append("\n  imported from ").append(by.location());
    }
    return message.toString();
  }
}
