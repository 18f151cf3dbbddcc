package dev.skep.internal.shell;

import dev.skep.internal.sandbox.LocalSandbox;
import dev.skep.internal.sandbox.Sandbox;
import org.jspecify.annotations.Nullable;

/** Reads the settings that the shell itself obeys, as a script has left them. */
public final class SessionValues {
  private SessionValues() {}

  /** Returns a setting's value, or an empty string. */
  public static String get(Sandbox sandbox, String key) {
    if (!Variables.isSubstitutionOff(sandbox::substitute)) {
      String variable = "${hiveconf:" + key + "}";
      String value = sandbox.substitute(variable);
      return value.equals(variable) ? "" : value.strip();
    }
    // This is slower, but needs no substitution.
    String prefix = key + "=";
    return sandbox.execute(sandbox.classify("SET " + key)).rows().stream()
        .map(row -> String.valueOf(row[0]))
        .filter(line -> line.startsWith(prefix))
        .map(line -> line.substring(prefix.length()).strip())
        .findFirst()
        .orElse("");
  }

  /**
   * Returns a setting's value with any variables in it, or null. It sends no statement if it can.
   */
  static @Nullable String peek(Sandbox sandbox, String key) {
    if (sandbox instanceof LocalSandbox local) {
      return local.setting(key);
    }
    String value = get(sandbox, key);
    return value.isEmpty() ? null : value;
  }
}
