package dev.skep.coverage.internal.sql;

/** The characters of a text from {@code start} up to, and without, {@code end}. */
public record Span(int start, int end) {

  public boolean contains(Span other) {
    return start <= other.start && other.end <= end;
  }

  /** The shortest span that holds both. */
  public Span with(Span other) {
    return new Span(Math.min(start, other.start), Math.max(end, other.end));
  }

  public String of(String text) {
    return text.substring(start, end);
  }
}
