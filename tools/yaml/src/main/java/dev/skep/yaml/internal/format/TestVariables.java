package dev.skep.yaml.internal.format;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What stands under {@code variables}.
 *
 * @param texts for Hive: each single value as it is written, and a map's under {@code map.key}
 * @param values for templates: numbers, booleans, lists and maps as such
 */
public record TestVariables(Map<String, String> texts, Map<String, Object> values) {

  static TestVariables read(Value variables) {
    TestVariables read = new TestVariables(new HashMap<>(), new HashMap<>());
    variables
        .entries()
        .forEach(
            (name, value) -> {
              Object typed = value.typed();
              if (typed == null) {
                throw value.mustBe("text, a list or a map");
              }
              read.values.put(name, typed);
              read.addTexts(name, value);
            });
    return read;
  }

  /** Joins the file's variables and the test's. The later win, key by key within a map. */
  static TestVariables merge(List<TestVariables> all) {
    TestVariables merged = new TestVariables(new HashMap<>(), new HashMap<>());
    for (TestVariables one : all) {
      merged.texts.putAll(one.texts);
      one.values.forEach((name, value) -> merged.values.merge(name, value, TestVariables::over));
    }
    return merged;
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
