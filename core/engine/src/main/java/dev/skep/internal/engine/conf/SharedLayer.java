package dev.skep.internal.engine.conf;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Settings that never change, which any number of {@link LayeredProperties} share. */
final class SharedLayer {
  static final SharedLayer EMPTY = new SharedLayer(List.of());

  private final List<Map.Entry<Object, Object>> entries = new ArrayList<>();
  private final Map<Object, Integer> positions = new HashMap<>();

  SharedLayer(Collection<Map.Entry<Object, Object>> settings) {
    for (Map.Entry<Object, Object> setting : settings) {
      positions.put(setting.getKey(), entries.size());
      entries.add(Map.entry(setting.getKey(), setting.getValue()));
    }
  }

  @Nullable Object get(Object key) {
    Integer position = positions.get(key);
    return position == null ? null : entries.get(position).getValue();
  }

  int size() {
    return entries.size();
  }

  /**
   * Lists these settings with some changes. Hive and Hadoop list all settings for each edge of a
   * DAG and each text file that they open, so this copies an array and hashes only the changes.
   *
   * @param removed the value that stands for a removed key
   */
  List<Map.Entry<Object, Object>> with(Map<Object, Object> changes, Object removed) {
    List<Map.Entry<Object, Object>> all = new ArrayList<>(entries);
    BitSet gone = new BitSet();
    changes.forEach(
        (key, value) -> {
          Integer position = positions.get(key);
          if (position == null) {
            position = all.size();
            all.add(Map.entry(key, value));
          } else {
            all.set(position, Map.entry(key, value));
          }
          gone.set(position, value == removed);
        });
    for (int i = gone.length() - 1; i >= 0; i = gone.previousSetBit(i - 1)) {
      all.remove(i);
    }
    return all;
  }
}
