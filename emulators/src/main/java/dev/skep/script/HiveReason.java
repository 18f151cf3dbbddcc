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
   * Tells whether Hive says {@code words}, and at least one of them is its own. So "Table not found
   * 'sale'" says {@code not found 'sale'}, but it does not say {@code sale}.
   */
  public boolean says(String words) {
    for (int at = text.indexOf(words); at >= 0 && at < text.length(); ) {
      if (IntStream.range(at, at + words.length())
          .anyMatch(i -> !quoted.get(i) && Character.isLetterOrDigit(text.charAt(i)))) {
        return true;
      }
      at = text.indexOf(words, at + 1);
    }
    return false;
  }

  @Override
  public String toString() {
    return text;
  }
}
