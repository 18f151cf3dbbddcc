package dev.skep.hadoop.internal.log;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.logging.log4j.core.LogEvent;

/** The last entries of a log, as text of bounded length. */
final class LogTail {
  private static final int MAX_LENGTH = 256 * 1024;
  private static final int MAX_ENTRY_LENGTH = 32 * 1024;

  private final Deque<String> entries = new ArrayDeque<>();
  private int length;
  private long dropped;

  void add(LogEvent event) {
    String entry = format(event);
    synchronized (this) {
      entries.addLast(entry);
      length += entry.length();
      while (length > MAX_LENGTH) {
        length -= entries.removeFirst().length();
        dropped++;
      }
    }
  }

  synchronized String text() {
    String note = dropped == 0 ? "" : "(" + dropped + " earlier entries left out)\n";
    return note + String.join("", entries);
  }

  private static String format(LogEvent event) {
    String logger = event.getLoggerName();
    StringWriter text = new StringWriter();
    text.append(event.getLevel().name())
        .append(' ')
        .append(logger.substring(logger.lastIndexOf('.') + 1))
        .append(": ")
        .append(event.getMessage().getFormattedMessage())
        .append('\n');
    if (event.getThrown() != null) {
      event.getThrown().printStackTrace(new PrintWriter(text));
    }
    StringBuffer entry = text.getBuffer();
    return entry.length() <= MAX_ENTRY_LENGTH
        ? entry.toString()
        : entry.substring(0, MAX_ENTRY_LENGTH) + "...\n";
  }
}
