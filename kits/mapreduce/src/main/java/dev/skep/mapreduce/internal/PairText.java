package dev.skep.mapreduce.internal;

import dev.skep.mapreduce.internal.io.Serializations;
import dev.skep.mapreduce.types.Pair;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prints keys and values so that those which differ never look alike, and equal ones always do. */
final class PairText {
  private final Serializations serializations;
  private final LookAlikes keys = new LookAlikes();
  private final LookAlikes values = new LookAlikes();

  PairText(
      Serializations serializations,
      List<Pair<Object, Object>> expected,
      List<Pair<Object, Object>> actual) {
    this.serializations = serializations;
    for (Pair<Object, Object> pair : Stream.concat(expected.stream(), actual.stream()).toList()) {
      keys.add(pair.getFirst());
      values.add(pair.getSecond());
    }
  }

  List<List<String>> rows(List<Pair<Object, Object>> pairs) {
    return pairs.stream()
        .map(pair -> List.of(keys.text(pair.getFirst()), values.text(pair.getSecond())))
        .toList();
  }

  /** Returns {@code toString()}, or the class and bytes if that would differ from run to run. */
  static String plain(@Nullable Object object, Serializations serializations) {
    String text = String.valueOf(object);
    return object != null && text.startsWith(object.getClass().getName() + "@")
        ? type(object) + "[" + bytes(object, serializations) + "]"
        : text;
  }

  private static String type(@Nullable Object object) {
    return object == null ? "no object" : object.getClass().getSimpleName();
  }

  private static String bytes(@Nullable Object object, Serializations serializations) {
    return object == null || Serializations.isImmutable(object)
        ? ""
        : HexFormat.of().formatHex(serializations.bytes(object));
  }

  private final class LookAlikes {
    private final Map<String, Set<String>> typesByText = new HashMap<>();
    private final Map<String, Set<String>> bytesByText = new HashMap<>();

    void add(@Nullable Object object) {
      String text = plain(object, serializations);
      typesByText.computeIfAbsent(text, unused -> new HashSet<>()).add(type(object));
      bytesByText
          .computeIfAbsent(text, unused -> new HashSet<>())
          .add(bytes(object, serializations));
    }

    String text(@Nullable Object object) {
      String text = plain(object, serializations);
      if (typesByText.getOrDefault(text, Set.of()).size() > 1) {
        return text + " <" + type(object) + ">";
      }
      if (bytesByText.getOrDefault(text, Set.of()).size() > 1) {
        return text + " <" + bytes(object, serializations) + ">";
      }
      return text;
    }
  }
}
