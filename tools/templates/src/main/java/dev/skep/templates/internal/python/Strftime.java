package dev.skep.templates.internal.python;

import static java.util.Map.entry;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Python's {@code strftime} and {@code strptime}, in the C locale. */
public final class Strftime {
  private static final Pattern DIRECTIVE = Pattern.compile("(?s)%(-?+)(.?)");

  /** The directives that Java has a pattern for. */
  private static final Map<String, String> PATTERNS =
      Map.ofEntries(
          entry("Y", "uuuu"),
          entry("y", "uu"),
          entry("m", "MM"),
          entry("d", "dd"),
          entry("j", "DDD"),
          entry("H", "HH"),
          entry("I", "hh"),
          entry("M", "mm"),
          entry("S", "ss"),
          entry("f", "SSSSSS"),
          entry("p", "a"),
          entry("b", "MMM"),
          entry("B", "MMMM"),
          entry("a", "EEE"),
          entry("A", "EEEE"),
          entry("F", "uuuu-MM-dd"),
          entry("T", "HH:mm:ss"),
          entry("%", "'%'"));

  /** The fields that {@code strptime} reads, with or without a leading zero. */
  private static final Map<String, ChronoField> FIELDS =
      Map.of(
          "m", ChronoField.MONTH_OF_YEAR,
          "d", ChronoField.DAY_OF_MONTH,
          "H", ChronoField.HOUR_OF_DAY,
          "M", ChronoField.MINUTE_OF_HOUR,
          "S", ChronoField.SECOND_OF_MINUTE);

  private Strftime() {}

  static String format(Moment moment, String format) {
    return DIRECTIVE
        .matcher(format)
        .replaceAll(
            found -> {
              String text = directive(moment, found.group(2));
              return found.group(1).isEmpty() ? text : text.replaceFirst("^0+(?=\\d)", "");
            });
  }

  private static String directive(Moment moment, String letter) {
    ZonedDateTime time = moment.time();
    int fromSunday = time.getDayOfWeek().getValue() % 7;
    return switch (letter) {
      case "z" ->
          moment.precision() == Moment.Precision.ZONED
              ? DateTimeFormatter.ofPattern("xx").format(time)
              : "";
      case "s" -> Long.toString(time.toEpochSecond());
      case "w" -> Integer.toString(fromSunday);
      case "u" -> Integer.toString(time.getDayOfWeek().getValue());
      case "G" -> Integer.toString(time.get(IsoFields.WEEK_BASED_YEAR));
      case "V" -> twoDigits(time.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
      case "U" -> twoDigits((time.getDayOfYear() + 6 - fromSunday) / 7);
      case "W" -> twoDigits((time.getDayOfYear() + 7 - time.getDayOfWeek().getValue()) / 7);
      default -> DateTimeFormatter.ofPattern(pattern(letter), Locale.US).format(time);
    };
  }

  private static String twoDigits(int number) {
    return TextFormats.zeroFilled(Integer.toString(number), 2);
  }

  private static String pattern(String letter) {
    String pattern = PATTERNS.get(letter);
    if (pattern == null) {
      throw new IllegalArgumentException("Skep does not know the directive %" + letter + " here");
    }
    return pattern;
  }

  /** Reads a time with no zone. What the format leaves out is as at the start of 1900. */
  public static Moment parse(String text, String format) {
    DateTimeFormatterBuilder parser = new DateTimeFormatterBuilder().parseCaseInsensitive();
    int copied = 0;
    for (Matcher found = DIRECTIVE.matcher(format); found.find(); copied = found.end()) {
      parser.appendLiteral(format.substring(copied, found.start()));
      String letter = found.group(2);
      ChronoField field = FIELDS.get(letter);
      if (field != null) {
        boolean packed =
            format.startsWith("%", found.end()) || (copied > 0 && copied == found.start());
        parser.appendValue(field, packed ? 2 : 1, 2, SignStyle.NOT_NEGATIVE);
      } else if (letter.equals("Y")) {
        parser.appendValue(ChronoField.YEAR, 4);
      } else if (letter.equals("y")) {
        parser.appendValueReduced(ChronoField.YEAR, 2, 2, 1969);
      } else {
        parser.appendPattern(pattern(letter));
      }
    }
    parser.appendLiteral(format.substring(copied)).parseDefaulting(ChronoField.YEAR, 1900);
    if (!format.contains("%j")) {
      parser
          .parseDefaulting(ChronoField.MONTH_OF_YEAR, 1)
          .parseDefaulting(ChronoField.DAY_OF_MONTH, 1);
    }
    if (!format.contains("%I")) {
      parser.parseDefaulting(ChronoField.HOUR_OF_DAY, 0);
    }
    try {
      return Moment.naive(
          LocalDateTime.parse(
              text, parser.toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT)));
    } catch (DateTimeException e) {
      throw new IllegalArgumentException(
          "'%s' is no time in the format %s".formatted(text, format), e);
    }
  }
}
