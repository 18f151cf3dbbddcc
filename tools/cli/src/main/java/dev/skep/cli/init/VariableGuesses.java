package dev.skep.cli.init;

import static java.util.stream.Collectors.joining;

import dev.skep.cli.init.model.ValueKind;
import dev.skep.cli.options.ShellOptions;
import dev.skep.internal.shell.Variables;
import dev.skep.table.internal.value.ValueText;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Guesses values for the variables that a script uses and that nobody has set. */
final class VariableGuesses {
  private static final Pattern BEFORE_NAME =
      Pattern.compile("(?is).*(\\b(use|from|join|table|into|exists|database)\\s+|[\\w.`])");

  private static final Pattern PRINTED = Pattern.compile("(?i)\\bset\\s+(hivevar:[\\w.]+)\\s*;");

  private VariableGuesses() {}

  /**
   * Adds them to the options.
   *
   * @param isSet tells whether a session knows a variable such as <code>${hiveconf:x}</code>
   * @return a sentence about each
   */
  static List<String> addTo(
      ShellOptions options, String scripts, Predicate<String> isSet, boolean isAirflow) {
    String code = scripts.replaceAll("(?m)^\\s*--.*", "");
    // Printing a variable fails if it has no value. Other uses come first, as they say more about
    // it.
    String text =
        code
            + PRINTED
                .matcher(code)
                .results()
                .map(set -> "\n ${" + set.group(1) + "}")
                .collect(joining());
    List<String> notes = new ArrayList<>();
    for (MatchResult use : Variables.VARIABLE.matcher(text).results().toList()) {
      String name = use.group(1).replaceFirst("^hive(var|conf):", "");
      boolean isSetting = use.group(1).startsWith("hiveconf:");
      Map<String, String> given = isSetting ? options.settings : options.variables;
      Pattern set =
          Pattern.compile("(?i)\\bset\\s+(hive(var|conf):)?" + Pattern.quote(name) + "\\s*=");
      if (name.matches("[\\w.]+")
          && !given.containsKey(name)
          && !given.containsKey("hivevar:" + name)
          && !set.matcher(text).find()
          && !isSet.test(use.group())) {
        String value =
            guess(
                name,
                text.substring(Math.max(0, use.start() - 40), use.start()),
                text.substring(use.end(), Math.min(text.length(), use.end() + 1)),
                text.matches("(?is).*[{:_]month}.*"));
        // Airflow fills a template with a plain variable, and does not pass it on to Hive.
        given.put(isAirflow && !isSetting ? "hivevar:" + name : name, value);
        notes.add(
            "Guessed %s for %s. To choose, give --%s %s=VALUE."
                .formatted(value, use.group(), isSetting ? "hiveconf" : "hivevar", name));
      }
    }
    return notes;
  }

  private static String guess(String name, String before, String after, boolean hasMonthVariable) {
    String word = name.toLowerCase(Locale.ROOT).replace('.', '_');
    LocalDateTime yesterday = FileHeader.NOW.minusDays(1);
    if (after.equals(".") || BEFORE_NAME.matcher(before).matches()) {
      return word;
    } else if (before.matches("(?is).*\\b(location|inpath|directory)\\s+['\"]")) {
      return "hdfs:///" + word;
    }
    boolean isQuoted =
        before.substring(before.lastIndexOf('\n') + 1).replaceAll("[^'\"]", "").length() % 2 == 1;
    if (word.matches("(.*_)?month") || (word.matches("(.*_)?day") && hasMonthVariable)) {
      return String.valueOf(
          word.endsWith("day") ? yesterday.getDayOfMonth() : yesterday.getMonthValue());
    }
    ValueKind kind = ValueKind.ofName(word);
    return switch (kind) {
      case DATE, COMPACT_DATE -> {
        LocalDate day =
            yesterday.toLocalDate().minusDays(word.matches(".*(start|from|begin).*") ? 7 : 0);
        // Digits after a date are its hour, as in 2024013100.
        yield isQuoted && kind == ValueKind.DATE && !after.matches("\\d")
            ? day.toString()
            : day.toString().replace("-", "");
      }
      case TIME -> isQuoted ? ValueText.plain(yesterday) : "10";
      case TEXT -> isQuoted ? word : "10";
      default -> word.endsWith("year") ? "2024" : "10";
    };
  }
}
