package dev.skep.internal.engine.session;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Undoes {@code SET system:key=value}, which changes the whole JVM. */
final class SystemPropertyChanges {
  private static final Pattern SET = Pattern.compile("(?i:set)\\s+system:([^=]+)=");

  private final Map<String, Optional<String>> originals = new HashMap<>();

  /** Remembers the value that {@code statement} is about to replace, if it replaces one. */
  void before(String statement) {
    Matcher set = SET.matcher(statement);
    if (set.lookingAt()) {
      originals.computeIfAbsent(
          set.group(1).strip(), key -> Optional.ofNullable(System.getProperty(key)));
    }
  }

  void undo() {
    originals.forEach(
        (key, original) ->
            original.ifPresentOrElse(
                value -> System.setProperty(key, value), () -> System.clearProperty(key)));
  }
}
