package dev.skep.yaml.internal.format;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.nodes.Node;

/** The text of a YAML file, with what an editor of it must know beyond the parser's nodes. */
final class Document {
  private final String name;
  private final String text;
  private final Set<Node> shared = Collections.newSetFromMap(new IdentityHashMap<>());
  private int @Nullable [] offsets;

  /** Takes what messages call the file. */
  Document(String name, String text) {
    this.name = name;
    this.text = text;
  }

  String name() {
    return name;
  }

  String text() {
    return text;
  }

  /** Notes a node that has several uses, as one does that an alias names. */
  void share(Node node) {
    shared.add(node);
  }

  boolean isShared(Node node) {
    return shared.contains(node);
  }

  /** The index of a mark in the text. The parser counts code points, and Java counts chars. */
  synchronized int offsetOf(Mark mark) {
    if (offsets == null) {
      offsets =
          IntStream.rangeClosed(0, text.length())
              .filter(i -> i == text.length() || !Character.isLowSurrogate(text.charAt(i)))
              .toArray();
    }
    return offsets[mark.getIndex()];
  }

  String lineBreak() {
    int first = text.indexOf('\n');
    return first > 0 && text.charAt(first - 1) == '\r' ? "\r\n" : "\n";
  }

  int lineStart(int offset) {
    return text.lastIndexOf('\n', offset - 1) + 1;
  }

  /** Where the line's break begins, or the text ends. */
  int lineEnd(int offset) {
    int end = text.indexOf('\n', offset);
    return end < 0 ? text.length() : end > offset && text.charAt(end - 1) == '\r' ? end - 1 : end;
  }
}
