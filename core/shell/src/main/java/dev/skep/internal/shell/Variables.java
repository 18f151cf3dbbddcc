package dev.skep.internal.shell;

import dev.skep.internal.sandbox.Sandbox;
import dev.skep.script.Failure;
import dev.skep.script.Hint;
import dev.skep.script.ScriptException;
import dev.skep.script.Statement;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The variables in one statement. It finds those that are not set, and maps positions in the
 * substituted text back to the script.
 */
public final class Variables {

  /** What Hive takes for a variable. The one group is its name, with any prefix. */
  public static final Pattern VARIABLE = Pattern.compile("\\$\\{([^}$ ]+)}");

  /** A variable, whose name may itself hold variables. */
  private static final Pattern NESTED = Pattern.compile("\\$\\{(?:[^}$ ]++|\\$\\{[^}$ ]++})++}");

  /**
   * A variable that nobody set.
   *
   * @param index where the statement holds it, or the variable whose value holds it
   */
  record Unset(String variable, int index, Hint remedy) {
    String name() {
      return variable.substring(2, variable.length() - 1);
    }

    Failure at(Statement statement) {
      return Failure.reading(
          statement.placeOf(index), "The variable " + variable + " is not set", remedy);
    }
  }

  /** A variable in the text, and the length of its value. */
  public record Replaced(int start, int end, int length) {}

  private final String text;
  private final UnaryOperator<String> substitute;

  public Variables(String text, UnaryOperator<String> substitute) {
    this.text = text;
    this.substitute = substitute;
  }

  /** Substitutes the variables in a name or a path, and refuses it if one is not set. */
  public static String resolve(String text, String role, Sandbox sandbox) {
    return resolveInScript(expand(text, sandbox), role, sandbox);
  }

  /** Substitutes the variables that are set, in text that the test and not a script has written. */
  public static String expand(String text, Sandbox sandbox) {
    return VARIABLE
        .matcher(sandbox.substitute(text))
        .replaceAll(
            left ->
                Matcher.quoteReplacement(
                    hidden(left.group(), sandbox::substitute).orElse(left.group())));
  }

  /** The value of a variable that only an Airflow template and the test itself may use. */
  private static Optional<String> hidden(String variable, UnaryOperator<String> substitute) {
    String renamed = variable.replaceFirst("\\{(hivevar:)?", "{hivevar:" + Templates.HIDDEN);
    return Optional.of(substitute.apply(renamed)).filter(value -> !value.equals(renamed));
  }

  /** As {@link #resolve}, but with only the variables that a script sees in production. */
  public static String resolveInScript(String text, String role, Sandbox sandbox) {
    String resolved = sandbox.substitute(text);
    Matcher left = VARIABLE.matcher(resolved);
    if (left.find()) {
      String summary = "The variable %s in %s is not set".formatted(left.group(), role);
      throw new ScriptException(Failure.reading(null, summary, remedy(left.group())), null);
    }
    return resolved;
  }

  /** As {@link #resolve}, but leaves what is no name, or is listed in {@code skep.asText}. */
  public static String resolveInData(String text, Sandbox sandbox) {
    return NESTED
        .matcher(text)
        .replaceAll(
            written -> {
              String name = written.group().substring(2, written.group().length() - 1);
              if (!Character.isLetter(name.charAt(0))
                  || Placeholders.isListedAsText(name, sandbox)) {
                return Matcher.quoteReplacement(written.group());
              }
              try {
                return Matcher.quoteReplacement(resolve(written.group(), "these rows", sandbox));
              } catch (ScriptException e) {
                Hint asText =
                    Hint.of(
                        "If it is meant as text, list %s in the setting skep.asText."
                            .formatted(name));
                throw new ScriptException(e.failure().with(List.of(asText)), null);
              }
            });
  }

  private static Hint remedy(String variable) {
    String name = variable.substring(2, variable.length() - 1);
    String bare = name.substring(name.indexOf(':') + 1);
    if (name.startsWith("env:")) {
      return Hint.of("Set " + bare + " in the environment in which the tests run.");
    }
    if (name.startsWith("system:")) {
      return Hint.of("Use SET %s=..., or give the JVM -D%s=...".formatted(name, bare));
    }
    return name.startsWith("hiveconf:")
        ? new Hint(
            "Use SET %s=..., or setHiveConfValue before start().".formatted(bare),
            "Use SET %s=..., 'settings' in a test, or --hiveconf %1$s=...".formatted(bare))
        : new Hint(
            "Use SET hivevar:%s=..., or setHiveVarValue before start().".formatted(bare),
            "Use SET hivevar:%s=..., 'variables' in a test, or --hivevar %1$s=...".formatted(bare));
  }

  List<Unset> unset() {
    if (!text.contains("${") || isSubstitutionOff(substitute)) {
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
                    .map(left -> new Unset(left.group(), written.start(), advice(left.group()))))
        .toList();
  }

  private Hint advice(String variable) {
    if (hidden(variable, substitute).isPresent()) {
      return Hint.of(
          "Airflow's HiveOperator passes no template name on to Hive. Write {{ %s }}, or turn on skep.hiveconfJinjaTranslate if the operator has that option. If production does set Hive's variable, name the test's variable hivevar:%1$s."
              .formatted(variable.replaceAll("^\\$\\{(hivevar:)?|}$", "")));
    }
    // A plain SET makes a setting, which Hive does not find without its prefix.
    String setting = "${hiveconf:" + variable.substring(2);
    boolean isSetting = !substitute.apply(setting).equals(setting);
    return isSetting ? Hint.of("Did you mean " + setting + "?") : remedy(variable);
  }

  static boolean isSubstitutionOff(UnaryOperator<String> substitute) {
    return substitute.apply("${system:java.version}").startsWith("${");
  }

  /** The variables, from left to right. */
  public List<Replaced> replaced() {
    return NESTED
        .matcher(text)
        .results()
        .map(one -> new Replaced(one.start(), one.end(), substitute.apply(one.group()).length()))
        .toList();
  }

  /** Maps an index after substitution to one before. A value maps to its variable. */
  int indexBefore(int indexAfter) {
    int growth = 0;
    for (Replaced variable : replaced()) {
      int start = variable.start() + growth;
      if (indexAfter < start) {
        break;
      }
      if (indexAfter < start + variable.length()) {
        return variable.start();
      }
      growth += variable.length() - (variable.end() - variable.start());
    }
    return indexAfter - growth;
  }
}
