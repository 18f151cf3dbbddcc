package dev.skep.templates.internal.jinja;

import dev.skep.script.Place;
import dev.skep.script.Script;
import dev.skep.templates.internal.python.Python;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rendered text, with the place where each piece of it was written. */
public final class Output {
  /**
   * One piece of the text.
   *
   * @param copied whether the text stands at the place as it is, and is not an expression's value
   */
  record Piece(String text, Place place, boolean copied) {
    Place placeOf(int index) {
      return place.script().placeOf(place.offset() + (copied ? Math.min(index, text.length()) : 0));
    }

    Piece stripped() {
      return new Piece(
          text.strip(),
          new Place(place.script(), place.offset() + (copied ? text.indexOf(text.strip()) : 0)),
          copied);
    }
  }

  private final StringBuilder text = new StringBuilder();
  private final NavigableMap<Integer, Piece> pieces = new TreeMap<>();

  /** Edits a template before it is read. Places in the result still point to the original. */
  public static Script replaceAll(Script script, String regex, Function<MatchResult, String> edit) {
    Output edited = new Output();
    int copied = 0;
    for (Matcher found = Pattern.compile(regex).matcher(script.text());
        found.find();
        copied = found.end()) {
      edited.add(
          new Piece(
              script.text().substring(copied, found.start()), new Place(script, copied), true));
      edited.add(new Piece(edit.apply(found), new Place(script, found.start()), false));
    }
    edited.add(new Piece(script.text().substring(copied), new Place(script, copied), true));
    return copied == 0 ? script : edited.asScript(script);
  }

  void add(Piece piece) {
    if (!piece.text().isEmpty()) {
      pieces.put(text.length(), piece);
      Python.checkSize(text.append(piece.text()).length());
    }
  }

  /**
   * Adds an expression's value. What macros have rendered for the expression keeps its own place,
   * unless a filter has changed more than the white space around it.
   */
  void add(String value, Place place, List<Piece> fromMacros) {
    int from = 0;
    for (Piece written : fromMacros) {
      Piece part = value.startsWith(written.text(), from) ? written : written.stripped();
      int at = value.indexOf(part.text(), from);
      if (at >= 0) {
        add(new Piece(value.substring(from, at), place, false));
        add(part);
        from = at + part.text().length();
      }
    }
    add(new Piece(value.substring(from), place, false));
  }

  int length() {
    return text.length();
  }

  /** Whether a line's SQL comment begins before this offset, and more than a comment follows. */
  boolean isTextInCommentAfter(int offset) {
    int lineEnd = text.indexOf("\n", offset);
    String rest = text.substring(offset, lineEnd < 0 ? text.length() : lineEnd).strip();
    return text.lastIndexOf("--", offset - 2) > text.lastIndexOf("\n", offset - 1)
        && !rest.isEmpty()
        && !rest.startsWith("--");
  }

  Collection<Piece> pieces() {
    return pieces.values();
  }

  Script asScript(Script template) {
    return template.renderedAs(
        toString(),
        index -> {
          Map.Entry<Integer, Piece> found = pieces.floorEntry(index);
          return found == null
              ? template.placeOf(0)
              : found.getValue().placeOf(index - found.getKey());
        });
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
