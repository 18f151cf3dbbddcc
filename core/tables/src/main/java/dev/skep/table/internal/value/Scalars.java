package dev.skep.table.internal.value;

import java.math.BigDecimal;
import java.sql.Timestamp;
import java.time.temporal.Temporal;
import java.util.Collection;
import java.util.Date;
import java.util.Locale;
import java.util.Map;

/** Converts to strings and booleans. */
final class Scalars {

  private Scalars() {}

  static String text(Object value) {
    if (value instanceof String text) {
      return text;
    } else if (value instanceof byte[] bytes) {
      return Bytes.decode(bytes);
    } else if (value instanceof Timestamp time) {
      return ValueText.plain(time.toLocalDateTime());
    } else if (value instanceof Date date && value.getClass() == Date.class) {
      return ValueText.plain(date.toInstant());
    } else if (value instanceof Temporal || value instanceof BigDecimal) {
      return ValueText.plain(value);
    } else if (value instanceof Collection || value instanceof Map) {
      return Json.write(value);
    } else if (value.getClass().isArray()) {
      throw new ConversionException("it is a nested value, not text");
    }
    String text = value.toString();
    if (text.equals(value.getClass().getName() + "@" + Integer.toHexString(value.hashCode()))) {
      throw new ConversionException("its class has no toString()");
    }
    return text;
  }

  /** Keeps the first characters, which Hive counts in code points. */
  static String cut(String text, int length) {
    return text.length() <= length || text.codePointCount(0, text.length()) <= length
        ? text
        : text.substring(0, text.offsetByCodePoints(0, length));
  }

  static Boolean truth(Object value) {
    return switch (Spaces.trim(value.toString()).toLowerCase(Locale.ROOT)) {
      case "true", "t", "yes", "y", "1" -> true;
      case "false", "f", "no", "n", "0" -> false;
      default -> throw new ConversionException("it is neither true nor false");
    };
  }
}
