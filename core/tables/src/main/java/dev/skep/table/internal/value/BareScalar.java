package dev.skep.table.internal.value;

import java.math.BigInteger;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A YAML scalar without quotes that YAML would take for a number or a truth value. Its column
 * decides: in a numeric one it is that number, and in any other it is the text as written.
 */
public record BareScalar(String text) {

  private static final Pattern TRUTH = Pattern.compile("true|True|TRUE|false|False|FALSE");

  private static final Pattern NUMBER =
      Pattern.compile(
          """
          [+-]? (?: (?: \\d[\\d_]*+ (?:\\.[\\d_]*+)? | \\.\\d[\\d_]*+ ) (?:[eE][+-]?\\d++)?
                  | 0x \\p{XDigit}[\\p{XDigit}_]{0,99} | 0o [0-7][0-7_]{0,99} | 0b [01][01_]{0,199}
                  | \\.(?:inf|Inf|INF) )
          | \\.(?:nan|NaN|NAN)
          """,
          Pattern.COMMENTS);

  private static final Pattern JSON_NUMBER =
      Pattern.compile("-?(?:0|[1-9]\\d*+)(?:\\.\\d++)?(?:[eE][+-]?\\d++)?");

  /** Returns a scalar without quotes as one of these if it may be, or else as its text. */
  public static Object of(String text) {
    return NUMBER.matcher(text).matches() || TRUTH.matcher(text).matches()
        ? new BareScalar(text)
        : text;
  }

  /** The text, with a number in the notation that fixture files have. */
  String number() {
    String sign = text.startsWith("-") ? "-" : "";
    String size =
        text.substring(text.startsWith("-") || text.startsWith("+") ? 1 : 0)
            .replace("_", "")
            .toLowerCase(Locale.ROOT);
    return sign
        + switch (size.substring(0, Math.min(2, size.length()))) {
          case ".n", ".i" -> size.substring(1);
          case "0x" -> new BigInteger(size.substring(2), 16).toString();
          case "0o" -> new BigInteger(size.substring(2), 8).toString();
          case "0b" -> new BigInteger(size.substring(2), 2).toString();
          default -> size.startsWith(".") ? "0" + size : size;
        };
  }

  /** The value as a JSON literal, or null where JSON has none for it, as for 007. */
  @Nullable String json() {
    String literal = number();
    return TRUTH.matcher(text).matches() || JSON_NUMBER.matcher(literal).matches() ? literal : null;
  }

  @Override
  public String toString() {
    return text;
  }
}
