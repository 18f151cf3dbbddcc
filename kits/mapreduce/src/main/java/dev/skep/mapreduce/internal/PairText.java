package dev.skep.mapreduce.internal;

import dev.skep.mapreduce.internal.io.Serializations;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prints keys and values so that those which differ never look alike, and equal ones always do. */
final class PairText {
  private final Serializations serializations;

  /** For each text, the classes and the bytes of the objects that print so. */
  private final Map<String, Set<String>> typesByText = new HashMap<>();

  private final Map<String, Set<String>> bytesByText = new HashMap<>();

  /** Takes all the keys, or all the values, that one message will show. */
  PairText(Serializations serializations, Stream<Object> objects) {
    this.serializations = serializations;
    objects.forEach(
        object -> {
          String text = plain(object, serializations);
          typesByText.computeIfAbsent(text, unused -> new HashSet<>()).add(type(object));
          bytesByText
              .computeIfAbsent(text, unused -> new HashSet<>())
              .add(bytes(object, serializations));
        });
  }

  String of(@Nullable Object object) {
    String text = plain(object, serializations);
    if (typesByText.getOrDefault(text, Set.of()).size() > 1) {
      return text + " <" + type(object) + ">";
    }
    if (bytesByText.getOrDefault(text, Set.of()).size() > 1) {
      return text + " <" + bytes(object, serializations) + ">";
    }
    return text;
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
}
