package dev.skep.templates.internal.jinja;

import com.hubspot.jinjava.objects.Namespace;
import dev.skep.templates.internal.python.Arguments;
import dev.skep.templates.internal.python.Callable;
import dev.skep.templates.internal.python.Python;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Jinja's global functions. */
final class BuiltIns {
  /**
   * The limit of Jinja's sandbox, which Airflow uses. Jinjava would cut a range short in silence.
   */
  private static final int MAX_RANGE = 100_000;

  static final Map<String, Callable> FUNCTIONS =
      Map.of(
          "range", BuiltIns::range,
          "dict", BuiltIns::dict,
          "namespace", given -> new Namespace(dict(given)));

  private BuiltIns() {}

  private static Map<String, Object> dict(Arguments given) {
    if (!given.positional().isEmpty()) {
      throw new IllegalArgumentException("Name each argument of this call");
    }
    return new LinkedHashMap<>(given.keywords());
  }

  private static List<Object> range(Arguments given) {
    Arguments bounds =
        given.positional().size() == 1 ? given.named("stop") : given.named("start", "stop", "step");
    long stop = Python.integer(bounds.get("stop"));
    long step = Python.integer(bounds.get("step", 1));
    List<Object> numbers = new ArrayList<>();
    for (long n = Python.integer(bounds.get("start", 0));
        step > 0 ? n < stop : n > stop;
        n += step) {
      if (step == 0 || numbers.size() == MAX_RANGE) {
        throw new IllegalArgumentException("This range is over Jinja's limit of 100,000 numbers");
      }
      numbers.add(n);
    }
    return numbers;
  }
}
