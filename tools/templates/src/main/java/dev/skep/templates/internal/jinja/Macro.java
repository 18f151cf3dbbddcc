package dev.skep.templates.internal.jinja;

import static java.util.Objects.requireNonNull;

import dev.skep.templates.internal.python.Arguments;
import dev.skep.templates.internal.python.Callable;
import dev.skep.templates.internal.python.Tuple;
import dev.skep.templates.internal.python.Undefined;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A macro, or the body of a {@code call} tag.
 *
 * @param parameters the default of each parameter, in their order
 * @param home the scope in which it was defined
 */
record Macro(String name, Map<String, Expression> parameters, Template.Body body, Scope home)
    implements Callable {

  @Override
  public Object call(Arguments given) {
    Deque<Object> positional = new ArrayDeque<>(given.positional());
    Map<String, Object> keywords = new LinkedHashMap<>(given.keywords());
    Scope scope = home.enter(body);
    List<String> missing = new ArrayList<>();
    for (String parameter : parameters.keySet()) {
      Object value = positional.isEmpty() ? keywords.remove(parameter) : positional.poll();
      scope.set(parameter, value == null ? Undefined.named(parameter) : value);
      if (value == null) {
        missing.add(parameter);
      }
    }

    // A macro takes a caller and more arguments only if its body mentions them.
    if (body.mentioned().contains("caller")) {
      scope.set(
          "caller",
          Objects.requireNonNullElse(keywords.remove("caller"), Undefined.named("caller")));
    }
    if (body.mentioned().contains("kwargs")) {
      scope.set("kwargs", keywords);
    } else if (!keywords.isEmpty()) {
      throw new IllegalArgumentException(
          "The macro %s does not expect the argument %s"
              .formatted(name, keywords.keySet().iterator().next()));
    }
    if (body.mentioned().contains("varargs")) {
      scope.set("varargs", new Tuple(positional));
    } else if (!positional.isEmpty()) {
      throw new IllegalArgumentException(
          "The macro %s takes only %s arguments".formatted(name, parameters.size()));
    }

    missing.forEach(one -> scope.set(one, requireNonNull(parameters.get(one)).evaluate(scope)));
    return home.rendering().capture(scope::render);
  }
}
