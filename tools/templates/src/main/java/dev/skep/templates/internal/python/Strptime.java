package dev.skep.templates.internal.python;

import static java.util.stream.Collectors.joining;

import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Python's {@code strptime}, in the C locale. */
public final class Strptime {
  private static final Pattern PART = Pattern.compile("(?s)%(.?)|(\\s+)|[^%\\s]+");
  private static final List<String> MONTHS = Stream.of(Month.values()).map(Month::name).toList();

  private Strptime() {}

  /** What the format leaves out is as at the start of 1900. */
  public static DateTime parse(String text, String format) {
    List<String> letters = new ArrayList<>();
    String regex =
        PART.matcher(format)
            .replaceAll(
                part -> {
                  String letter = part.group(1);
                  if (letter == null || letter.equals("%")) {
                    return Matcher.quoteReplacement(
                        part.group(2) != null
                            ? "\\s+"
                            : letter != null ? "%" : Pattern.quote(part.group()));
                  }
                  letters.add(letter);
                  return Matcher.quoteReplacement("(" + regexOf(letter) + ")");
                });
    Matcher found = Pattern.compile(regex, Pattern.CASE_INSENSITIVE).matcher(text);
    String problem = "'%s' is no time in the format %s".formatted(text, format);
    // Python takes the first match, and does not look for a longer one.
    if (!found.lookingAt() || found.end() < text.length()) {
      throw new IllegalArgumentException(problem);
    }
    Map<String, String> fields = new HashMap<>();
    for (int i = 0; i < letters.size(); i++) {
      fields.put(letters.get(i), found.group(i + 1).strip());
    }
    if (fields.size() < letters.size()
        || String.join("", letters)
            .matches(".*([Yy].*[Yy]|[mbBj].*[mbBj]|[dj].*[dj]|[HI].*[HI]).*")) {
      throw new IllegalArgumentException("The format %s gives a field twice".formatted(format));
    }
    try {
      return moment(fields);
    } catch (DateTimeException e) {
      throw new IllegalArgumentException(problem, e);
    }
  }

  /** A number may lack its leading zero, so the longer forms come first. */
  private static String regexOf(String letter) {
    return switch (letter) {
      case "Y" -> "\\d{4}";
      case "y" -> "\\d{2}";
      case "m", "I" -> "1[0-2]|0?[1-9]";
      case "d" -> "3[01]|[12]\\d|[0 ]?[1-9]";
      case "j" -> "36[0-6]|3[0-5]\\d|[12]\\d\\d|0?[1-9]\\d|0{0,2}[1-9]";
      case "H" -> "2[0-3]|[01]?\\d";
      case "M" -> "[0-5]?\\d";
      case "S" -> "6[01]|[0-5]?\\d";
      case "f" -> "\\d{1,6}";
      case "p" -> "am|pm";
      case "z" -> "[-+]\\d\\d:?[0-5]\\d(?!:?\\d)|(?-i:Z)";
      case "b", "B", "a", "A" ->
          (letter.matches("[bB]")
                  ? MONTHS.stream()
                  : Stream.of(DayOfWeek.values()).map(DayOfWeek::name))
              .map(name -> letter.matches("[ab]") ? name.substring(0, 3) : name)
              .collect(joining("|"));
      default ->
          throw Python.unsupported("the directive %%%s for reading a time".formatted(letter));
    };
  }

  private static DateTime moment(Map<String, String> fields) {
    BiFunction<String, Integer, Integer> field =
        (letter, otherwise) -> Integer.valueOf(fields.getOrDefault(letter, otherwise.toString()));
    int year =
        fields.containsKey("y") ? 1969 + (field.apply("y", 0) + 31) % 100 : field.apply("Y", 1900);
    String monthName =
        fields.getOrDefault("b", fields.getOrDefault("B", "")).toUpperCase(Locale.ROOT);
    int month =
        field.apply(
            "m", 1 + (int) MONTHS.stream().takeWhile(name -> !name.startsWith(monthName)).count());
    int afternoon = "pm".equalsIgnoreCase(fields.get("p")) ? 12 : 0;
    LocalDate date =
        fields.containsKey("j")
            ? LocalDate.ofYearDay(year, field.apply("j", 1))
            : LocalDate.of(year, month, field.apply("d", 1));
    LocalDateTime time =
        date.atTime(
            fields.containsKey("I") ? field.apply("I", 0) % 12 + afternoon : field.apply("H", 0),
            field.apply("M", 0),
            field.apply("S", 0),
            Integer.parseInt((fields.getOrDefault("f", "") + "000000000").substring(0, 9)));
    return new DateTime(
        time.atZone(ZoneOffset.of(fields.getOrDefault("z", "Z"))),
        fields.containsKey("z") ? DateTime.Precision.ZONED : DateTime.Precision.NAIVE,
        false);
  }
}
