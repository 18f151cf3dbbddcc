package dev.skep.internal.shell;

import dev.skep.internal.sandbox.Sandbox;

/** Reads the settings that the shell itself obeys, as a script has left them. */
final class SessionValues {
  private SessionValues() {}

  /** Returns a setting's value, or an empty string. This works with substitution turned off. */
  static String get(Sandbox sandbox, String key) {
    String prefix = key + "=";
    return sandbox.execute(sandbox.classify("SET " + key)).rows().stream()
        .map(row -> String.valueOf(row[0]))
        .filter(line -> line.startsWith(prefix))
        .map(line -> line.substring(prefix.length()).strip())
        .findFirst()
        .orElse("");
  }
}
