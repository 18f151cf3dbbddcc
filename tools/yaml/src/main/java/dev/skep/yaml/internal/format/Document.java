package dev.skep.yaml.internal.format;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.comments.CommentType;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.scanner.Scanner;
import org.yaml.snakeyaml.scanner.ScannerImpl;
import org.yaml.snakeyaml.tokens.BlockEntryToken;
import org.yaml.snakeyaml.tokens.CommentToken;
import org.yaml.snakeyaml.tokens.ScalarToken;
import org.yaml.snakeyaml.tokens.Token;

/** The text of a YAML file, with what an editor of it must know beyond the parser's nodes. */
final class Document {
  private final String name;
  private final String text;
  private final Set<Node> shared = Collections.newSetFromMap(new IdentityHashMap<>());
  private final NavigableSet<Integer> dashes = new TreeSet<>();
  private final NavigableSet<Integer> comments = new TreeSet<>();
  private final NavigableMap<Integer, String> blockScalars = new TreeMap<>();
  private int @Nullable [] offsets;
  private boolean isScanned;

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

  /** The index of the dash that begins the item of a list at this offset. */
  int dashBefore(int offset) {
    scan();
    return requireNonNull(dashes.lower(offset));
  }

  /** The comments that begin in a part of the text, each from its {@code #} to its line's end. */
  List<String> commentsIn(int from, int to) {
    scan();
    return comments.subSet(from, to).stream().map(at -> text.substring(at, lineEnd(at))).toList();
  }

  /** The values under {@code |} or {@code >} that begin in a part of the text, by their index. */
  NavigableMap<Integer, String> blockScalarsIn(int from, int to) {
    scan();
    return new TreeMap<>(blockScalars.subMap(from, to));
  }

  /** Nodes have no dashes and no comments, and a search of the text would find those in values. */
  private synchronized void scan() {
    if (isScanned) {
      return;
    }
    isScanned = true;
    LoaderOptions options = new LoaderOptions().setProcessComments(true);
    options.setCodePointLimit(Integer.MAX_VALUE);
    for (Scanner tokens = new ScannerImpl(new StreamReader(text), options); tokens.checkToken(); ) {
      Token token = tokens.getToken();
      if (token instanceof BlockEntryToken) {
        dashes.add(offsetOf(token.getStartMark()));
      } else if (token instanceof CommentToken one
          && one.getCommentType() != CommentType.BLANK_LINE) {
        comments.add(offsetOf(token.getStartMark()));
      } else if (token instanceof ScalarToken one
          && (one.getStyle() == ScalarStyle.LITERAL || one.getStyle() == ScalarStyle.FOLDED)) {
        blockScalars.put(offsetOf(token.getStartMark()), one.getValue());
      }
    }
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
