package dev.skep.templates.internal.python;

import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.IsoFields;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Python's {@code strftime}, on Linux and in the C locale. */
final class Strftime {
  private static final Pattern DIRECTIVE = Pattern.compile("(?s)%(?:-([mdjHIMS])|(.?))");

  /** The directives that Java has a pattern for. */
  private static final Map<String, String> PATTERNS =
      Stream.of(
              "Y uuuu,y uu,m MM,d dd,e ppd,j DDD,H HH,I hh,M mm,S ss,f SSSSSS,p a,b MMM,B MMMM,a EEE,A EEEE,F uuuu-MM-dd,T HH:mm:ss,% '%'"
                  .split(",", -1))
          .collect(Collectors.toMap(pair -> pair.substring(0, 1), pair -> pair.substring(2)));

  private Strftime() {}

  static String format(DateTime moment, String format) {
    return DIRECTIVE
        .matcher(format)
        .replaceAll(
            found ->
                found.group(1) == null
                    ? directive(moment, found.group(2))
                    : directive(moment, found.group(1)).replaceFirst("^0+(?=\\d)", ""));
  }

  private static String directive(DateTime moment, String letter) {
    ZonedDateTime time = moment.time();
    int fromSunday = time.getDayOfWeek().getValue() % 7;
    return switch (letter) {
      case "z" ->
          moment.precision() == DateTime.Precision.ZONED
              ? DateTimeFormatter.ofPattern("xxxx").format(time)
              : "";
      // Python ignores the time's zone here, and takes the machine's.
      case "s" -> {
        if (!time.getZone().normalized().equals(ZoneOffset.UTC)) {
          throw Python.unsupported("%s for a time outside UTC. Use int_timestamp");
        }
        yield Long.toString(time.toEpochSecond());
      }
      case "w" -> Integer.toString(fromSunday);
      case "u" -> Integer.toString(time.getDayOfWeek().getValue());
      case "G" -> Integer.toString(time.get(IsoFields.WEEK_BASED_YEAR));
      case "V" -> twoDigits(time.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
      case "U" -> twoDigits((time.getDayOfYear() + 6 - fromSunday) / 7);
      case "W" -> twoDigits((time.getDayOfYear() + 7 - time.getDayOfWeek().getValue()) / 7);
      default -> {
        String pattern = PATTERNS.get(letter);
        if (pattern == null) {
          throw Python.unsupported("the directive %" + letter);
        }
        yield DateTimeFormatter.ofPattern(pattern, Locale.US).format(time);
      }
    };
  }

  private static String twoDigits(int number) {
    return TextFormats.zeroFilled(Integer.toString(number), 2);
  }
}
