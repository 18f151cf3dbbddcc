package dev.skep.sql.internal.text;

import static java.util.Objects.requireNonNullElse;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The lines of a script, and the comments that speak to Skep, as in {@code -- skep:harmless}. */
public final class ScriptText {
  private static final Pattern QUOTE_OR_COMMENT =
      Pattern.compile(
          "(?s)'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"|`[^`]*+`|(--[^\n]*+|/\\*.*?\\*/)");
  private static final Pattern MARK = Pattern.compile("skep:(\\w+)(?:\\(([^)]*)\\))?");

  private record Mark(int line, String word, String name) {}

  private final String text;
  private final int[] lineStarts;
  private final Set<Mark> marks = new HashSet<>();
  private final BitSet comments = new BitSet();

  public ScriptText(String text) {
    this.text = text;
    this.lineStarts =
        IntStream.rangeClosed(0, text.length())
            .filter(i -> i == 0 || text.charAt(i - 1) == '\n')
            .toArray();
    for (MatchResult found : QUOTE_OR_COMMENT.matcher(text).results().toList()) {
      if (found.group(1) != null) {
        comments.set(found.start(), found.end());
        MARK.matcher(found.group()).results().forEach(mark -> add(mark, found));
      }
    }
  }

  /** A comment speaks of its own line, or of the next one if it stands alone. */
  private void add(MatchResult mark, MatchResult comment) {
    int own = line(comment.start());
    int line = hasCode(own) ? own : line(comment.end() - 1) + 1;
    for (String name : requireNonNullElse(mark.group(2), "").split(",", -1)) {
      marks.add(new Mark(line, mark.group(1), name.strip().toLowerCase(Locale.ROOT)));
    }
  }

  public String text() {
    return text;
  }

  /** Whether the line of an offset has the comment {@code skep:WORD} or {@code skep:WORD(NAME)}. */
  public boolean isMarked(int offset, String word, String name) {
    int line = line(offset);
    return marks.contains(new Mark(line, word, "")) || marks.contains(new Mark(line, word, name));
  }

  /** The line of an offset, from 1. */
  public int line(int offset) {
    int found = Arrays.binarySearch(lineStarts, offset);
    return found >= 0 ? found + 1 : -found - 1;
  }

  /** The lines that hold a part of a span. */
  public BitSet linesOf(TextRange span) {
    BitSet lines = new BitSet();
    lines.set(line(span.start()), line(span.end() - 1) + 1);
    return lines;
  }

  /** The column of an offset, from 1. */
  public int column(int offset) {
    return offset - lineStarts[line(offset) - 1] + 1;
  }

  /** The line and column of an offset, as in {@code 14:3}. */
  public String position(int offset) {
    return line(offset) + ":" + column(offset);
  }

  public int lineCount() {
    return text.isEmpty() ? 0 : line(text.length() - 1);
  }

  /** A line without its line end. */
  public TextRange span(int line) {
    return new TextRange(
        lineStarts[line - 1], line < lineStarts.length ? lineStarts[line] - 1 : text.length());
  }

  /** The text with blanks in place of its comments. */
  public String withoutComments() {
    char[] code = text.toCharArray();
    comments.stream().forEach(i -> code[i] = ' ');
    return new String(code);
  }

  /** Whether a line has more than blanks and comments. */
  public boolean hasCode(int line) {
    TextRange span = span(line);
    return IntStream.range(span.start(), span.end())
        .anyMatch(i -> !comments.get(i) && !Character.isWhitespace(text.charAt(i)));
  }
}
