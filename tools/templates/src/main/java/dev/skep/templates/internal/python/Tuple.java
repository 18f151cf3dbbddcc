package dev.skep.templates.internal.python;

import java.util.AbstractList;
import java.util.Collection;
import java.util.List;

/** A list that prints in round brackets, which templates rely on after SQL's {@code IN}. */
public final class Tuple extends AbstractList<Object> {
  private final List<Object> items;

  public Tuple(Collection<?> items) {
    this.items = List.copyOf(items);
  }

  @Override
  public Object get(int index) {
    return items.get(index);
  }

  @Override
  public int size() {
    return items.size();
  }
}
