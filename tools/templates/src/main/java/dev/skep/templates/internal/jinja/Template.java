package dev.skep.templates.internal.jinja;

import java.util.Map;
import java.util.Set;

/** A parsed file, with the blocks that a template that extends it may replace. */
record Template(Body body, Map<String, Body> blocks) {
  /** A piece of text, a tag with all that it encloses, or a sequence of these. */
  interface Node {
    Node EMPTY = (scope, output) -> {};

    void render(Scope scope, Output output);
  }

  /**
   * A part of a template that has names of its own, such as the body of a loop.
   *
   * @param names each name that the part itself uses, and whether its value may come from outside
   * @param mentioned the names that are read anywhere in it, also in the parts that it encloses
   */
  record Body(Node node, Map<String, Boolean> names, Set<String> mentioned) {}
}
