package dev.skep.script;

import java.util.BitSet;
import java.util.stream.IntStream;

/** What Hive said of a statement that it refused or failed to run. */
public final class HiveReason {
  private final String text;
  private final BitSet quoted;

  /** Takes Hive's text, and the indexes in it of the characters that only repeat the statement. */
  public HiveReason(String text, BitSet quoted) {
    this.text = text;
    this.quoted = (BitSet) quoted.clone();
  }

  public String text() {
    return text;
  }

  /**
   * Tells whether Hive says {@code words}, each of them whole, and at least one of them is its own.
   * So "Table not found 'sale'" says {@code not found 'sale'}, but neither {@code sale} nor {@code
   * able}.
   */
  public boolean says(String words) {
    return placesOf(words)
        .flatMap(at -> IntStream.range(at, at + words.length()))
        .anyMatch(i -> !quoted.get(i) && Character.isLetterOrDigit(text.charAt(i)));
  }

  /** Tells whether the text has {@code words}, each of them whole, if only as a quotation. */
  public boolean has(String words) {
    return placesOf(words).findAny().isPresent();
  }

  private IntStream placesOf(String words) {
    return IntStream.range(0, text.length())
        .filter(at -> text.startsWith(words, at))
        .filter(at -> !splitsWord(at) && !splitsWord(at + words.length()));
  }

  private boolean splitsWord(int at) {
    return at > 0
        && at < text.length()
        && isPartOfWord(text.charAt(at - 1))
        && isPartOfWord(text.charAt(at));
  }

  /** Chinese, Japanese and Thai put no spaces between words, and have no letter case either. */
  private static boolean isPartOfWord(char c) {
    return Character.isUpperCase(c) || Character.isLowerCase(c) || Character.isDigit(c) || c == '_';
  }

  @Override
  public String toString() {
    return text;
  }
}
