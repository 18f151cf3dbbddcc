package dev.skep.internal.schema;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Puts items after those that they depend on. */
public final class DependencyOrder {
  private DependencyOrder() {}

  /**
   * Keeps the given order, except that an item is moved up to just before the first that needs it.
   * In a cycle, the dependency that would close it is left out.
   */
  public static <T> List<T> of(List<T> items, Function<T, ? extends Iterable<T>> dependencies) {
    record Visit<T>(T item, Iterator<T> needs) {}
    List<T> order = new ArrayList<>();
    Set<T> seen = new HashSet<>();
    // A chain of dependencies can be too long for recursion.
    Deque<Visit<T>> path = new ArrayDeque<>();
    Iterator<T> rest = items.iterator();
    while (rest.hasNext() || !path.isEmpty()) {
      Iterator<T> candidates = path.isEmpty() ? rest : path.element().needs();
      if (candidates.hasNext()) {
        T next = candidates.next();
        if (seen.add(next)) {
          path.push(new Visit<>(next, dependencies.apply(next).iterator()));
        }
      } else {
        order.add(path.pop().item());
      }
    }
    return order;
  }
}
