package dev.skep.script;

import java.util.List;

/** One statement of a script, without its comments and its closing semicolon. */
public final class Statement {

  /** From {@code inText} on, the statement is a copy of the script from {@code inScript} on. */
  record Anchor(int inText, int inScript) {}

  private final Script script;
  private final String text;
  private final int line;
  private final List<Anchor> anchors;

  Statement(Script script, String text, int line, List<Anchor> anchors) {
    this.script = script;
    this.text = text;
    this.line = line;
    this.anchors = List.copyOf(anchors);
  }

  /** Returns the script that holds this statement. */
  public Script script() {
    return script;
  }

  /** Returns what Hive is given; variables are not yet substituted. */
  public String text() {
    return text;
  }

  /** Returns the line on which the statement begins; for a template, the line that wrote it. */
  public int line() {
    return script.isRendered() ? placeOf(0).line() : line;
  }

  /** Returns other text at the same place. Carets stay right for as far as the two texts agree. */
  public Statement withText(String newText) {
    return new Statement(script, newText, line, anchors);
  }

  /** Returns the place in the script of the character at {@code index} of {@link #text()}. */
  public Place placeOf(int index) {
    return script.placeOf(offsetOf(index));
  }

  /** Returns the index in the script's text of the character at {@code index} of this one. */
  int offsetOf(int index) {
    // A binary search for the last anchor at or before the index. Each comment adds an anchor.
    int low = 0;
    for (int high = anchors.size() - 1; low < high; ) {
      int middle = (low + high + 1) >>> 1;
      if (anchors.get(middle).inText <= index) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    Anchor last = anchors.get(low);
    return Math.min(last.inScript + index - last.inText, script.text().length());
  }

  /** Returns the file and line, as in {@code etl/daily.hql:14}. */
  public String location() {
    return placeOf(0).script().name() + ":" + line();
  }

  @Override
  public String toString() {
    return text;
  }
}
