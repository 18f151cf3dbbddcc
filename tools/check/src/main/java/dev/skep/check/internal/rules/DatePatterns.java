package dev.skep.check.internal.rules;

import dev.skep.internal.sql.SqlNode;
import dev.skep.sql.internal.query.Expressions;
import dev.skep.sql.internal.query.ParsedSql;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Finds letters in Java's date patterns that the letters around them show to be slips. */
final class DatePatterns {

  private static final Pattern FIELD_OR_TEXT = Pattern.compile("'[^']*+'|([a-zA-Z])\\1*+");

  private static final String HOURS = "HhKk";

  /** A letter that stands for another. */
  private enum Slip {
    WEEK_YEAR('y', "Y is the year of the week, which is another around New Year"),
    MINUTE('M', "m is the minute, not the month"),
    MONTH('m', "M is the month, not the minute"),
    DAY_OF_YEAR('d', "D is the day of the year, not of the month"),
    CLOCK_HOUR('H', "h counts only to 12"),
    FRACTION('s', "S is a fraction of a second");

    private final char meant;
    private final String explanation;

    Slip(char meant, String explanation) {
      this.meant = meant;
      this.explanation = explanation;
    }
  }

  private DatePatterns() {}

  static List<Warning> in(ParsedSql sql) {
    List<SqlNode> calls = sql.root().find("TOK_FUNCTION");
    List<SqlNode> patterns =
        calls.stream()
            .filter(
                call ->
                    Expressions.calls(
                        call,
                        "date_format",
                        "from_unixtime",
                        "unix_timestamp",
                        "to_unix_timestamp"))
            .flatMap(call -> Expressions.operands(call).stream().skip(1))
            .filter(pattern -> pattern.is("StringLiteral"))
            .toList();
    boolean countsWeeks =
        calls.stream().anyMatch(call -> Expressions.calls(call, "weekofyear"))
            || patterns.stream().anyMatch(pattern -> pattern.string().contains("w"));
    return patterns.stream().flatMap(pattern -> check(pattern, countsWeeks).stream()).toList();
  }

  private static Optional<Warning> check(SqlNode literal, boolean countsWeeks) {
    String pattern = literal.string();
    List<MatchResult> fields =
        FIELD_OR_TEXT.matcher(pattern).results().filter(one -> one.group(1) != null).toList();
    StringBuilder letters = new StringBuilder();
    fields.forEach(field -> letters.append(field.group(1)));

    char[] meant = pattern.toCharArray();
    Set<String> explanations = new LinkedHashSet<>();
    for (int i = 0; i < fields.size(); i++) {
      Optional<Slip> slip = slipAt(letters.toString(), i, countsWeeks);
      if (slip.isPresent()) {
        Arrays.fill(meant, fields.get(i).start(), fields.get(i).end(), slip.get().meant);
        explanations.add(slip.get().explanation);
      }
    }
    return explanations.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Warning(
                Rule.DATE_PATTERN,
                literal,
                "in the pattern '%s', %s".formatted(pattern, String.join("; ", explanations)),
                "Write '%s'.".formatted(new String(meant))));
  }

  /** Takes a pattern with one letter for each field, such as {@code yMd}. */
  private static Optional<Slip> slipAt(String letters, int index, boolean countsWeeks) {
    String before = letters.substring(Math.max(0, index - 1), index);
    String after = letters.substring(index + 1, Math.min(letters.length(), index + 2));
    boolean hasMonth = hasAny(letters, "M") || letters.matches("(?i).*(ym|md|dm).*");
    return switch (letters.charAt(index)) {
      case 'Y' -> when(!hasAny(letters, "w") && (hasMonth || !countsWeeks), Slip.WEEK_YEAR);
      case 'm' -> when(!hasAny(before, HOURS) && hasAny(before + after, "yYdD"), Slip.MINUTE);
      case 'M' -> when(hasAny(before, HOURS) && !hasAny(after, "yYdD"), Slip.MONTH);
      case 'D' -> when(hasMonth && !hasAny(letters, "d"), Slip.DAY_OF_YEAR);
      case 'h' -> when(!hasAny(letters, "aB"), Slip.CLOCK_HOUR);
      case 'S' -> when(hasAny(before, "mM") && !hasAny(letters, "s"), Slip.FRACTION);
      default -> Optional.empty();
    };
  }

  private static Optional<Slip> when(boolean found, Slip slip) {
    return found ? Optional.of(slip) : Optional.empty();
  }

  private static boolean hasAny(String letters, String wanted) {
    return letters.chars().anyMatch(letter -> wanted.indexOf(letter) >= 0);
  }
}
