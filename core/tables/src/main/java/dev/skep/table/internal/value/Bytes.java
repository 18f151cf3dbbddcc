package dev.skep.table.internal.value;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Binary values as text: a list of numbers such as {@code 0,1,2}, or else the text's own bytes. */
final class Bytes {

  private static final Pattern NUMBERS = Pattern.compile(" *+-?\\d++(?: *+, *+-?\\d++)*+ *+");

  private Bytes() {}

  static byte[] from(Object value) {
    if (value instanceof byte[] bytes) {
      return bytes.clone();
    }
    if (value instanceof ByteBuffer buffer) {
      byte[] bytes = new byte[buffer.remaining()];
      buffer.duplicate().get(bytes);
      return bytes;
    }
    if (value instanceof List<?> numbers) {
      return fromNumbers(numbers);
    }
    String text = Scalars.text(value);
    return NUMBERS.matcher(text).matches()
        ? fromNumbers(List.of(text.split(",", -1)))
        : text.getBytes(UTF_8);
  }

  static String decode(byte[] bytes) {
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw new ConversionException("the bytes are not UTF-8 text");
    }
  }

  /** The text that {@link #from} reads as these bytes. */
  static String print(byte[] bytes) {
    String text = new String(bytes, US_ASCII);
    if (text.chars().allMatch(c -> c >= ' ' && c <= '~') && !NUMBERS.matcher(text).matches()) {
      return text;
    }
    StringJoiner numbers = new StringJoiner(",");
    for (byte b : bytes) {
      numbers.add(Byte.toString(b));
    }
    return numbers.toString();
  }

  private static byte[] fromNumbers(List<?> numbers) {
    byte[] bytes = new byte[numbers.size()];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = toByte(String.valueOf(numbers.get(i)).strip());
    }
    return bytes;
  }

  private static byte toByte(String text) {
    try {
      int number = Integer.parseInt(text);
      if (number >= Byte.MIN_VALUE && number <= 255) {
        return (byte) number;
      }
    } catch (NumberFormatException e) {
      // What is no number gets the same refusal as one that is out of range.
    }
    throw new ConversionException(
        "numbers in a binary column stand for one byte each, from -128 to 255");
  }
}
