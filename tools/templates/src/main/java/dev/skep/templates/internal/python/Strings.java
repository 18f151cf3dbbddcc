package dev.skep.templates.internal.python;

import static dev.skep.templates.internal.python.Python.integer;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The methods of Python's strings, and the way in which strings are written in its source. */
public final class Strings {
  private static final Pattern ESCAPE =
      Pattern.compile(
          "(?s)\\\\([0-7]{1,3}|x\\p{XDigit}{2}|u(?![dD][89a-fA-F])\\p{XDigit}{4}|U00\\p{XDigit}{6}|.)");

  private Strings() {}

  public static @Nullable Callable method(String text, String name) {
    return switch (name) {
      case "upper" -> Callable.of(() -> text.toUpperCase(Locale.ROOT));
      case "lower" -> Callable.of(() -> text.toLowerCase(Locale.ROOT));
      case "capitalize" -> Callable.of(() -> capitalized(text));
      case "isdigit" -> Callable.of(() -> isDigits(text));
      case "strip", "lstrip", "rstrip" ->
          given -> strip(text, name, optional(given.unnamed("chars"), "chars"));
      case "startswith", "endswith" ->
          given ->
              (given.only() instanceof Tuple all ? all : List.of(given.only()))
                  .stream()
                      .map(Python::text)
                      .anyMatch(name.equals("endswith") ? text::endsWith : text::startsWith);
      case "zfill" -> given -> TextFormats.zeroFilled(text, integer(given.only()));
      case "format" -> given -> TextFormats.braces(text, given);
      case "join" -> given -> Python.stream(given.only()).map(Python::text).collect(joining(text));
      case "replace" -> given -> replace(text, given.unnamed("old", "new", "count"));
      case "split" ->
          given -> {
            Arguments arguments = given.named("sep", "maxsplit");
            return new ArrayList<Object>(
                split(text, optional(arguments, "sep"), arguments.integer("maxsplit", -1)));
          };
      default -> null;
    };
  }

  private static @Nullable String optional(Arguments arguments, String name) {
    return arguments.get(name, Python.NONE).equals(Python.NONE) ? null : arguments.text(name);
  }

  private static boolean isDigits(String text) {
    if (text.matches("[\\p{Nd}\\p{No}]+") && !text.matches("\\p{Nd}+")) {
      throw Python.unsupported("isdigit for " + text);
    }
    return text.matches("\\p{Nd}+");
  }

  private static String capitalized(String text) {
    if (text.isEmpty()) {
      return text;
    }
    String first = Character.toString(text.codePointAt(0));
    if (first.toUpperCase(Locale.ROOT).length() > first.length()) {
      throw Python.unsupported("capitalize for " + first);
    }
    return Character.toString(Character.toTitleCase(text.codePointAt(0)))
        + text.toLowerCase(Locale.ROOT).substring(first.toLowerCase(Locale.ROOT).length());
  }

  /** Does strip, lstrip or rstrip. With no characters, it drops white space. */
  public static String strip(String text, String method, @Nullable String characters) {
    Predicate<Integer> drops =
        c -> characters == null ? Python.isSpace(c) : characters.indexOf(c) >= 0;
    int start = 0;
    int end = text.length();
    while (!method.equals("rstrip") && start < end && drops.test(text.codePointAt(start))) {
      start = text.offsetByCodePoints(start, 1);
    }
    while (!method.equals("lstrip") && start < end && drops.test(text.codePointBefore(end))) {
      end = text.offsetByCodePoints(end, -1);
    }
    return text.substring(start, end);
  }

  private static String replace(String text, Arguments arguments) {
    List<String> parts = split(text, arguments.text("old"), arguments.integer("count", -1));
    Python.checkSize((parts.size() - 1L) * arguments.text("new").length());
    return String.join(arguments.text("new"), parts);
  }

  private static List<String> split(String text, @Nullable String separator, int most) {
    int limit = most < 0 ? -1 : most + 1;
    if (separator == null) {
      return Stream.of(strip(text, "lstrip", null).split(Python.SPACE + "+", limit))
          .filter(word -> !word.isEmpty())
          .toList();
    }
    if (separator.isEmpty()) {
      throw new IllegalArgumentException("The string to look for is empty");
    }
    return List.of(text.split(Pattern.quote(separator), limit));
  }

  static String quoted(String text) {
    String quote = text.contains("'") && !text.contains("\"") ? "\"" : "'";
    String escaped =
        Pattern.compile("[\\p{C}\\p{Z}&&[^ ]]")
            .matcher(text.replace("\\", "\\\\").replace(quote, "\\" + quote))
            .replaceAll(
                found -> {
                  int c = found.group().codePointAt(0);
                  int named = "\n\t\r".indexOf(c);
                  return "\\\\"
                      + (named >= 0
                          ? "ntr".substring(named, named + 1)
                          : String.format(
                              c < 0x100 ? "x%02x" : c < 0x10000 ? "u%04x" : "U%08x", c));
                });
    return quote + escaped + quote;
  }

  /**
   * Reads what stands between the quotes. An unknown escape, such as {@code \d}, stays as it is.
   */
  public static String unescape(String written) {
    return ESCAPE
        .matcher(written)
        .replaceAll(found -> Matcher.quoteReplacement(escaped(found.group(1))));
  }

  private static String escaped(String code) {
    if (code.matches("[0-7]+|[xuU].+")) {
      return Character.toString(
          Character.isDigit(code.charAt(0))
              ? Integer.parseInt(code, 8)
              : Integer.parseInt(code.substring(1), 16));
    }
    if (code.matches("[xuUN\\P{ASCII}]")) {
      throw new IllegalArgumentException("This string has the faulty or unknown escape \\" + code);
    }
    int named = "\\'\"abfnrtv".indexOf(code);
    return named >= 0
        ? "\\'\"\007\b\f\n\r\t\013".substring(named, named + 1)
        : code.equals("\n") ? "" : "\\" + code;
  }
}
