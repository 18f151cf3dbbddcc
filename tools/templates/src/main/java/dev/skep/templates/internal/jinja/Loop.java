package dev.skep.templates.internal.jinja;

import dev.skep.templates.internal.python.Callable;
import dev.skep.templates.internal.python.Python;
import dev.skep.templates.internal.python.PythonObject;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;

/**
 * The value of {@code loop}. Like Jinja's, it looks ahead only when asked, as a loop's condition
 * may depend on what earlier rounds have done.
 */
final class Loop implements PythonObject {
  private final Iterator<Object> source;
  private final Deque<Object> ahead = new ArrayDeque<>();
  private int index;

  Loop(Iterator<Object> source) {
    this.source = source;
  }

  boolean hasNext() {
    return !ahead.isEmpty() || source.hasNext();
  }

  boolean hasBegun() {
    return index > 0;
  }

  Object next() {
    index++;
    return ahead.isEmpty() ? source.next() : ahead.remove();
  }

  private int left() {
    source.forEachRemaining(ahead::add);
    return ahead.size();
  }

  @Override
  public Object attribute(String name) {
    return switch (name) {
      case "index" -> index;
      case "index0" -> index - 1;
      case "revindex" -> left() + 1;
      case "revindex0" -> left();
      case "first" -> index == 1;
      case "last" -> !hasNext();
      case "length" -> index + left();
      case "cycle" ->
          (Callable)
              given -> {
                List<Object> values = given.unnamed();
                if (values.isEmpty()) {
                  throw new IllegalArgumentException("loop.cycle needs at least one value");
                }
                return values.get((index - 1) % values.size());
              };
      default -> throw Python.unsupported("loop." + name);
    };
  }
}
