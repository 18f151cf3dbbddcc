package dev.skep.internal.shell;

import dev.skep.internal.sandbox.Sandbox;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The variables in one statement: which are not set, and how the others move its text. */
public final class Variables {

  /** What Hive takes for a variable. */
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{[^}$ ]+}");

  /** A variable, whose name may itself hold variables. */
  private static final Pattern NESTED = Pattern.compile("\\$\\{(?:[^}$ ]++|\\$\\{[^}$ ]++})++}");

  /**
   * A variable that nobody set.
   *
   * @param index where the statement holds it, or the variable whose value holds it
   */
  record Unset(String variable, int index, String reason) {}

  private final String text;
  private final UnaryOperator<String> substitute;

  Variables(String text, UnaryOperator<String> substitute) {
    this.text = text;
    this.substitute = substitute;
  }

  /** Substitutes the variables in a name or a path, and refuses it if one is not set. */
  public static String resolve(String text, String role, Sandbox sandbox) {
    String resolved = sandbox.substitute(text);
    Matcher left = VARIABLE.matcher(resolved);
    if (left.find()) {
      throw new IllegalArgumentException(
          "The variable %s in %s is not set. %s."
              .formatted(left.group(), role, remedy(left.group())));
    }
    return resolved;
  }

  private static String remedy(String variable) {
    String name = variable.substring(2, variable.length() - 1);
    String bare = name.substring(name.indexOf(':') + 1);
    if (name.startsWith("env:") || name.startsWith("system:")) {
      return "Give it to the test's JVM, in Surefire's configuration";
    }
    return name.startsWith("hiveconf:")
        ? "Use SET %s=..., or setHiveConfValue before start()".formatted(bare)
        : "Use SET hivevar:%s=..., or setHiveVarValue before start()".formatted(bare);
  }

  List<Unset> unset() {
    if (!text.contains("${") || isSubstitutionOff()) {
      return List.of();
    }
    return NESTED
        .matcher(text)
        .results()
        .flatMap(
            written ->
                VARIABLE
                    .matcher(substitute.apply(written.group()))
                    .results()
                    .map(left -> new Unset(left.group(), written.start(), reason(left.group()))))
        .toList();
  }

  private String reason(String variable) {
    // A plain SET makes a setting, which Hive does not find without its prefix.
    String setting = "${hiveconf:" + variable.substring(2);
    boolean isSetting = !substitute.apply(setting).equals(setting);
    return "The variable %s is not set. %s"
        .formatted(variable, isSetting ? "Did you mean " + setting + "?" : remedy(variable));
  }

  private boolean isSubstitutionOff() {
    return substitute.apply("${system:java.version}").startsWith("${");
  }

  /** Maps an index after substitution to one before. A value maps to its variable. */
  int indexBefore(int indexAfter) {
    int growth = 0;
    for (MatchResult written : NESTED.matcher(text).results().toList()) {
      int start = written.start() + growth;
      int length = substitute.apply(written.group()).length();
      if (indexAfter < start) {
        break;
      }
      if (indexAfter < start + length) {
        return written.start();
      }
      growth += length - written.group().length();
    }
    return indexAfter - growth;
  }
}
