package dev.skep.table.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.charset.Charset;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * States what a fixture file or an inline table cannot tell by itself. Immutable; takes no nulls.
 *
 * <pre>{@code
 * TextFormat.DEFAULT.withDatePattern("dd/MM/yyyy").withDecimalSeparator(',')
 * }</pre>
 */
public final class TextFormat {

  /** UTF-8, and nothing else stated: whatever could be read in two ways is refused. */
  public static final TextFormat DEFAULT = new TextFormat();

  // Each is set only on a fresh copy, before that is returned.
  private Charset charset = UTF_8;
  private @Nullable String delimiter;
  private @Nullable String nullText;
  private @Nullable Boolean header;
  private @Nullable String datePattern;
  private @Nullable Character decimalSeparator;
  private @Nullable ZoneId zone;

  private TextFormat() {}

  /** The file's encoding, in place of UTF-8. */
  public TextFormat withCharset(Charset charset) {
    TextFormat copy = copy();
    copy.charset = requireNonNull(charset, "charset");
    return copy;
  }

  /** What stands between cells: any text in a delimited file, one character in CSV. */
  public TextFormat withDelimiter(String delimiter) {
    if (delimiter.isEmpty() || delimiter.contains("\n") || delimiter.contains("\r")) {
      throw new IllegalArgumentException("A delimiter cannot be empty or hold a line break");
    }
    TextFormat copy = copy();
    copy.delimiter = delimiter;
    return copy;
  }

  /**
   * The cell that means NULL, such as {@code \N}. An empty cell in a text column is then the empty
   * string.
   */
  public TextFormat withNullText(String nullText) {
    TextFormat copy = copy();
    copy.nullText = requireNonNull(nullText, "nullText");
    return copy;
  }

  /** The file starts with the names of its columns. This is the default for CSV. */
  public TextFormat withHeader() {
    TextFormat copy = copy();
    copy.header = true;
    return copy;
  }

  /** Every line of the file is a row, even one that looks like a header. */
  public TextFormat withoutHeader() {
    TextFormat copy = copy();
    copy.header = false;
    return copy;
  }

  /**
   * How dates are written, as a {@link DateTimeFormatter} pattern such as {@code dd/MM/yyyy}, with
   * English names. A time of day may follow the date without being in the pattern.
   *
   * @throws IllegalArgumentException if that is not a pattern
   */
  public TextFormat withDatePattern(String pattern) {
    var unused = DateTimeFormatter.ofPattern(pattern);
    TextFormat copy = copy();
    copy.datePattern = pattern;
    return copy;
  }

  /**
   * The mark before a number's decimals, a point or a comma. The other one then groups thousands.
   */
  public TextFormat withDecimalSeparator(char separator) {
    if (separator != '.' && separator != ',') {
      throw new IllegalArgumentException(
          "The decimal separator must be '.' or ',', not '" + separator + "'");
    }
    TextFormat copy = copy();
    copy.decimalSeparator = separator;
    return copy;
  }

  /** The zone of a {@code timestamp with local time zone} that is written without one. */
  public TextFormat withZone(ZoneId zone) {
    TextFormat copy = copy();
    copy.zone = requireNonNull(zone, "zone");
    return copy;
  }

  public Charset charset() {
    return charset;
  }

  public Optional<String> delimiter() {
    return Optional.ofNullable(delimiter);
  }

  public Optional<String> nullText() {
    return Optional.ofNullable(nullText);
  }

  public Optional<Boolean> header() {
    return Optional.ofNullable(header);
  }

  public Optional<String> datePattern() {
    return Optional.ofNullable(datePattern);
  }

  public Optional<Character> decimalSeparator() {
    return Optional.ofNullable(decimalSeparator);
  }

  public Optional<ZoneId> zone() {
    return Optional.ofNullable(zone);
  }

  private TextFormat copy() {
    TextFormat copy = new TextFormat();
    copy.charset = charset;
    copy.delimiter = delimiter;
    copy.nullText = nullText;
    copy.header = header;
    copy.datePattern = datePattern;
    copy.decimalSeparator = decimalSeparator;
    copy.zone = zone;
    return copy;
  }
}
