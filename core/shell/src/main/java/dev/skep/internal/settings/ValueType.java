package dev.skep.internal.settings;

import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What a setting's value may be. */
public enum ValueType {
  TEXT,
  /** An empty value, as {@code -Dname} gives, is on. */
  SWITCH,
  COUNT,
  /** Names of {@link Speedup}s, with commas between them. */
  SPEEDUPS,
  TEMPLATE_LANGUAGE,
  /** A date or a time with no zone, or empty. */
  TIME;

  /**
   * Returns the value in its one standard spelling.
   *
   * @throws IllegalArgumentException if it is not of this type
   */
  public String normalize(String key, String value) {
    String text = value.strip();
    return switch (this) {
      case TEXT -> value;
      case SWITCH ->
          switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "" -> "true";
            case "false" -> "false";
            default -> throw refusal(key, value, "true or false");
          };
      case COUNT -> {
        if (!text.matches("\\d{1,9}")) {
          throw refusal(key, value, "a whole number of up to nine digits");
        }
        yield text;
      }
      case SPEEDUPS -> {
        Speedup.check(key, text);
        yield text;
      }
      case TEMPLATE_LANGUAGE -> {
        if (!text.matches("(?i)airflow[23]?|jinja|none")) {
          throw refusal(key, value, "airflow2, airflow3, airflow, jinja or none");
        }
        yield text.toLowerCase(Locale.ROOT);
      }
      case TIME -> text.isEmpty() ? text : timestamp(key, text);
    };
  }

  /** The items of a value that is a list with commas. */
  public static List<String> items(String list) {
    return Stream.of(list.split(",", -1))
        .map(String::strip)
        .filter(item -> !item.isEmpty())
        .toList();
  }

  private static String timestamp(String key, String time) {
    try {
      String iso = time.contains(":") ? time.replace(' ', 'T') : time + "T00:00";
      return DateTimeFormatter.ISO_LOCAL_DATE_TIME
          .format(LocalDateTime.parse(iso))
          .replace('T', ' ');
    } catch (DateTimeParseException e) {
      throw refusal(key, time, "a date or a time with no zone, such as 2024-02-29 10:00:00");
    }
  }

  private static IllegalArgumentException refusal(String key, String value, String wanted) {
    return new IllegalArgumentException("%s is '%s'. Set it to %s.".formatted(key, value, wanted));
  }
}
