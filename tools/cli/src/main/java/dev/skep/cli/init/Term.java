package dev.skep.cli.init;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * An expression of the script, written in the cells of made-up rows.
 *
 * @param parts pieces of SQL, and {@link Cell}s
 * @param constants the parts of it that depend on no cell, which suggest values
 */
record Term(List<Object> parts, Set<String> constants) {

  /** Stands for what depends on more than single rows tell, or cannot be followed. */
  static final Term UNKNOWN = new Term(List.of(), Set.of());

  /** CTEs that use a column several times each can double its expression at every step. */
  private static final int MAX_PARTS = 2000;

  static Term of(Cell cell) {
    return new Term(List.of(cell), Set.of());
  }

  static Term constant(String sql) {
    return new Term(List.of(sql), Set.of(sql));
  }

  /** Joins pieces of SQL and terms, each term in brackets. */
  static Term of(Object... pieces) {
    List<Object> parts = new ArrayList<>();
    Set<String> constants = new LinkedHashSet<>();
    for (Object piece : pieces) {
      if (!(piece instanceof Term term)) {
        parts.add(piece);
      } else if (term.isUnknown() || parts.size() > MAX_PARTS) {
        return UNKNOWN;
      } else {
        parts.add("(");
        parts.addAll(term.parts);
        parts.add(")");
        constants.addAll(term.constants);
      }
    }
    return new Term(parts, constants);
  }

  boolean isUnknown() {
    return parts.isEmpty();
  }

  /** The cell that it is, if it is nothing more. */
  Optional<Cell> cell() {
    return parts.size() == 1 && parts.get(0) instanceof Cell cell
        ? Optional.of(cell)
        : Optional.empty();
  }

  List<Cell> cells() {
    return parts.stream().filter(Cell.class::isInstance).map(Cell.class::cast).distinct().toList();
  }

  /** With the present values of its cells. */
  String sql() {
    return parts.stream()
        .map(part -> part instanceof Cell cell ? cell.literal() : part.toString())
        .collect(joining());
  }
}
