package dev.skep.sql.internal.text;

import java.util.Arrays;
import java.util.List;

/** Makes text from users' files fit for a terminal, a page or XML. */
public final class Printing {

  private Printing() {}

  /** Text on one line of at most so many characters. */
  public static String shortened(String text, int length) {
    String line = text.strip().replaceAll("\\s+", " ");
    return line.length() > length ? line.substring(0, length - 3) + "..." : line;
  }

  /** Text with no character that a terminal or an XML parser would act on or refuse. */
  public static String printable(String text) {
    return text.replaceAll("[\\p{Cc}\\p{Cs}\\uFFFE\\uFFFF]", "\uFFFD");
  }

  /** Rows in columns: the first to the left, and the others to the right. */
  public static String table(List<List<String>> rows) {
    int[] widths = new int[rows.get(0).size()];
    Arrays.setAll(widths, i -> rows.stream().mapToInt(row -> row.get(i).length()).max().orElse(1));
    StringBuilder text = new StringBuilder();
    for (List<String> row : rows) {
      text.append(("%-" + widths[0] + "s").formatted(printable(row.get(0))));
      for (int i = 1; i < widths.length; i++) {
        text.append(("  %" + widths[i] + "s").formatted(row.get(i)));
      }
      text.append('\n');
    }
    return text.toString();
  }

  /** Text that stays text in an element or in a quoted attribute, of HTML or XML. */
  public static String inMarkup(String text) {
    return printable(text)
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }
}
