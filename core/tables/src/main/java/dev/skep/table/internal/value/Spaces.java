package dev.skep.table.internal.value;

/** White space, including the no-break kinds that spreadsheets and web pages bring. */
public final class Spaces {

  private Spaces() {}

  public static String trim(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && isSpace(text.charAt(start))) {
      start++;
    }
    while (start < end && isSpace(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end);
  }

  /** Drops the padding of a {@code char} value, which is plain spaces only. */
  public static String unpad(String text) {
    int end = text.length();
    while (end > 0 && text.charAt(end - 1) == ' ') {
      end--;
    }
    return text.substring(0, end);
  }

  private static boolean isSpace(char c) {
    return (c <= ' ' || c > '~') && (Character.isWhitespace(c) || Character.isSpaceChar(c));
  }
}
