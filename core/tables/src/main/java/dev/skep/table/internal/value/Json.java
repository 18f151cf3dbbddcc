package dev.skep.table.internal.value;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.skep.table.schema.ColumnType;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Reads JSON, also as people type it, into the lists, maps and scalars that convert to values. */
public final class Json {

  /** A number as it was written, so that nothing is lost before the column's type is known. */
  record Numeral(String text) {
    @Override
    public String toString() {
      return text;
    }
  }

  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(
              JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
              JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES,
              JsonReadFeature.ALLOW_SINGLE_QUOTES,
              JsonReadFeature.ALLOW_JAVA_COMMENTS,
              JsonReadFeature.ALLOW_TRAILING_COMMA)
          .build();

  private Json() {}

  public static JsonParser parser(Reader reader) throws IOException {
    return FACTORY.createParser(reader);
  }

  /** Reads the value that starts at the parser's current token. */
  public static @Nullable Object read(JsonParser parser) throws IOException {
    // The file's array and the row's object add two levels to the depth of a cell.
    if (parser.getParsingContext().getNestingDepth() > ColumnType.MAX_DEPTH + 2) {
      throw new JsonParseException(parser, "it nests more than " + ColumnType.MAX_DEPTH + " deep");
    }
    return switch (parser.currentToken()) {
      case START_ARRAY -> array(parser);
      case START_OBJECT -> object(parser);
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> new Numeral(parser.getText());
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      case VALUE_NULL -> null;
      default -> parser.getText();
    };
  }

  /** The parser's complaint, without its notes on its own settings. */
  public static String reason(JsonProcessingException e) {
    return e.getOriginalMessage().replaceAll("(?s) \\((start marker|for \\w+ starting) at .*", "");
  }

  /** The text of a JSON string, or null if {@code json} is not one. */
  public static @Nullable String unquote(String json) {
    try {
      return parse(json) instanceof String text ? text : null;
    } catch (ConversionException e) {
      return null;
    }
  }

  /**
   * Writes lists, maps and scalars as JSON with no spaces, keeping the order of a map's entries.
   */
  static String write(Object value) {
    return write(value, 0);
  }

  private static String write(@Nullable Object value, int depth) {
    if (depth > ColumnType.MAX_DEPTH) {
      throw new ConversionException("it nests more than " + ColumnType.MAX_DEPTH + " deep");
    } else if (value instanceof Collection<?> items) {
      StringJoiner array = new StringJoiner(",", "[", "]");
      items.forEach(item -> array.add(write(item, depth + 1)));
      return array.toString();
    } else if (value instanceof Map<?, ?> members) {
      StringJoiner object = new StringJoiner(",", "{", "}");
      members.forEach(
          (key, member) -> object.add(quote(String.valueOf(key)) + ":" + write(member, depth + 1)));
      return object.toString();
    }
    return value == null ? "null" : literal(value);
  }

  private static String literal(Object value) {
    boolean typed = value instanceof Number || value instanceof Boolean || value instanceof Numeral;
    BareScalar scalar =
        value instanceof BareScalar bare
            ? bare
            : typed ? new BareScalar(ValueText.plain(value)) : null;
    String literal = scalar == null ? null : scalar.json();
    return literal != null ? literal : quote(Scalars.text(value));
  }

  private static String quote(String text) {
    return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
  }

  static @Nullable Object parse(String text) {
    try (JsonParser parser = FACTORY.createParser(text)) {
      if (parser.nextToken() == null) {
        throw new ConversionException("it is empty");
      }
      Object value = read(parser);
      if (parser.nextToken() != null) {
        throw new ConversionException("more text follows the JSON value");
      }
      return value;
    } catch (JsonProcessingException e) {
      throw new ConversionException(
          "a nested value is written as JSON, and this is not: " + reason(e));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<@Nullable Object> array(JsonParser parser) throws IOException {
    List<@Nullable Object> items = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      items.add(read(parser));
    }
    return items;
  }

  private static Map<String, @Nullable Object> object(JsonParser parser) throws IOException {
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      String name = parser.currentName();
      parser.nextToken();
      members.put(name, read(parser));
    }
    return members;
  }
}
