package dev.skep.templates.internal.jinja;

import dev.skep.script.Place;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntFunction;

/**
 * Records where each piece of the output was written. Jinjava hands strings from tag to tag, so the
 * pieces are noted as they are rendered, and looked for in the output afterwards.
 */
final class Origins {
  /**
   * What one node gave.
   *
   * @param copied whether the text stands at the place as it is, and is not an expression's value
   * @param parts what the macros gave that the expression called
   */
  record Piece(String text, Place place, boolean copied, List<Piece> parts) {}

  private final Deque<List<Piece>> open = new ArrayDeque<>(List.of(new ArrayList<>()));

  void add(Piece piece) {
    open.element().add(piece);
  }

  /** Holds back the pieces from now on, which may never reach the output. */
  void hold() {
    open.push(new ArrayList<>());
  }

  /** Returns the pieces since the matching {@link #hold}. */
  List<Piece> release() {
    return open.pop();
  }

  /** Returns the place of each index of the whole output. */
  IntFunction<Place> placesIn(String output, Place start) {
    NavigableMap<Integer, Piece> byOffset = new TreeMap<>();
    locate(new Piece(output, start, false, open.element()), 0, byOffset);
    return index -> {
      Map.Entry<Integer, Piece> found = Objects.requireNonNull(byOffset.floorEntry(index));
      Place place = found.getValue().place();
      int shift = Math.min(index - found.getKey(), found.getValue().text().length());
      return found.getValue().copied() ? new Place(place.script(), place.offset() + shift) : place;
    };
  }

  /** A piece that a filter has changed is not found, and its text counts as the expression's. */
  private static void locate(Piece whole, int offset, Map<Integer, Piece> byOffset) {
    byOffset.put(offset, whole);
    int from = 0;
    for (Piece written : whole.parts()) {
      Piece part = whole.text().startsWith(written.text(), from) ? written : stripped(written);
      int at = part.text().isEmpty() ? -1 : whole.text().indexOf(part.text(), from);
      if (at >= 0) {
        locate(part, offset + at, byOffset);
        from = at + part.text().length();
        if (from < whole.text().length()) {
          byOffset.put(offset + from, whole);
        }
      }
    }
  }

  private static Piece stripped(Piece piece) {
    int indent = piece.copied() ? piece.text().length() - piece.text().stripLeading().length() : 0;
    Place place = new Place(piece.place().script(), piece.place().offset() + indent);
    return new Piece(piece.text().strip(), place, piece.copied(), piece.parts());
  }
}
