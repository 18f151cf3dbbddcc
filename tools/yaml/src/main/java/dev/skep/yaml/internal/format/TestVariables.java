package dev.skep.yaml.internal.format;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What stands under {@code variables}.
 *
 * @param texts for Hive: each single value as it is written, and a map's under {@code map.key}
 * @param values for templates: numbers, booleans, lists and maps as such
 */
public record TestVariables(Map<String, String> texts, Map<String, Object> values) {

  /** Adds a variable. It replaces an earlier one of its name, except that two maps are joined. */
  void add(String name, Value value) {
    Object typed = value.typed();
    if (typed == null) {
      throw value.mustBe("text, a list or a map");
    }
    values.merge(name, typed, TestVariables::over);
    addTexts(name, value);
  }

  private void addTexts(String name, Value value) {
    if (value.isText()) {
      texts.put(name, value.text());
    } else if (value.isMap()) {
      value.entries().forEach((key, member) -> addTexts(name + "." + key, member));
    }
  }

  private static @Nullable Object over(@Nullable Object earlier, @Nullable Object later) {
    if (!(earlier instanceof Map<?, ?> under && later instanceof Map<?, ?> upper)) {
      return later;
    }
    Map<Object, @Nullable Object> both = new LinkedHashMap<>(under);
    upper.forEach((key, value) -> both.put(key, over(both.get(key), value)));
    return both;
  }
}
