package dev.skep.templates.internal.jinja;

import static dev.skep.templates.internal.python.Python.integer;

import dev.skep.templates.internal.python.Arguments;
import dev.skep.templates.internal.python.Callable;
import dev.skep.templates.internal.python.Members;
import dev.skep.templates.internal.python.Python;
import dev.skep.templates.internal.python.PythonObject;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Jinja's global functions. */
final class BuiltIns {
  /** The limit of Jinja's sandbox, which Airflow uses. */
  private static final int MAX_RANGE = 100_000;

  static final Map<String, Object> FUNCTIONS =
      Map.of(
          "range", (Callable) BuiltIns::range,
          "dict", (Callable) Members::dict,
          "namespace", (Callable) given -> new Namespace(Members.dict(given)),
          "cycler", missing("cycler"),
          "joiner", missing("joiner"),
          "lipsum", missing("lipsum"),
          "self", missing("self"));

  /** An object whose attributes {@code set} can change, even from inside a loop. */
  record Namespace(Map<Object, Object> values) implements PythonObject {
    @Override
    public @Nullable Object attribute(String name) {
      return values.get(name);
    }
  }

  private BuiltIns() {}

  private static Supplier<Object> missing(String name) {
    return () -> {
      throw Python.unsupported("Jinja's " + name);
    };
  }

  private static Collection<Object> range(Arguments given) {
    Arguments bounds =
        given.positional().size() == 1
            ? given.unnamed("stop")
            : given.unnamed("start", "stop", "step");
    long stop = integer(bounds.get("stop"));
    long step = integer(bounds.get("step", 1L));
    if (step == 0) {
      throw new IllegalArgumentException("The step of a range must not be 0");
    }
    List<Object> numbers = new ArrayList<>();
    for (long n = integer(bounds.get("start", 0L));
        step > 0 ? n < stop : n > stop;
        n = Math.addExact(n, step)) {
      if (numbers.size() == MAX_RANGE) {
        throw new IllegalArgumentException("This range is over Jinja's limit of 100,000 numbers");
      }
      numbers.add(n);
    }
    return Collections.unmodifiableCollection(numbers);
  }
}
