package dev.skep.templates.internal.python;

import com.hubspot.jinjava.objects.collections.PyList;
import java.util.List;

/** A list that prints in round brackets, which templates rely on after SQL's {@code IN}. */
public final class Tuple extends PyList {
  public Tuple(List<?> items) {
    super(List.copyOf(items));
  }
}
