package dev.skep.yaml.internal.format;

import java.io.Serializable;
import java.util.Comparator;
import java.util.List;

/** Replaces the characters from {@code start} up to {@code end}. */
record TextEdit(int start, int end, String text) implements Serializable {

  /** Returns a part of a text with edits that lie inside that part and do not overlap. */
  static String apply(List<TextEdit> edits, String whole, int from, int to) {
    StringBuilder result = new StringBuilder();
    int copied = from;
    for (TextEdit edit :
        edits.stream()
            .sorted(Comparator.comparingInt(TextEdit::start).thenComparingInt(TextEdit::end))
            .toList()) {
      result.append(whole, Math.min(copied, edit.start), edit.start).append(edit.text);
      copied = Math.max(copied, edit.end);
    }
    return result.append(whole, copied, to).toString();
  }
}
