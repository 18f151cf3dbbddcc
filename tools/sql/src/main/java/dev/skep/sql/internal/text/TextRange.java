package dev.skep.sql.internal.text;

import java.io.Serializable;

/** The characters of a text from {@code start} up to, and without, {@code end}. */
public record TextRange(int start, int end) implements Serializable {

  public boolean contains(TextRange other) {
    return start <= other.start && other.end <= end;
  }

  /** The shortest span that holds both. */
  public TextRange with(TextRange other) {
    return new TextRange(Math.min(start, other.start), Math.max(end, other.end));
  }

  public String of(String text) {
    return text.substring(start, end);
  }
}
