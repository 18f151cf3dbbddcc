package dev.skep.cli.report;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.skep.yaml.internal.format.TestFiles;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi.Style;

/** A command's output, with colours and a line of progress where a person is watching. */
public final class Terminal {
  private static final int REDRAW_MILLIS = 100;
  private static final String ERASE_LINE = "\r\033[K";

  private final PrintWriter out;
  private final boolean coloured;
  private final boolean watched;
  private final long start = System.nanoTime();
  private @Nullable Path file;

  /** Starts the clock. */
  Terminal(PrintWriter out, boolean coloured, boolean watched) {
    this.out = out;
    this.coloured = coloured;
    this.watched = watched;
  }

  /** Shows progress only on a console, as a CI log may have colours but cannot redraw a line. */
  @SuppressWarnings("SystemConsoleNull") // Where Java has a console for a pipe, picocli checks.
  public static Terminal of(CommandLine command) {
    boolean coloured = command.getColorScheme().ansi().enabled();
    return new Terminal(command.getOut(), coloured, coloured && System.console() != null);
  }

  /** Waits for one job, and meanwhile shows how many of {@code all} are done. */
  public <T> T await(Future<T> job, List<? extends Future<?>> all) throws InterruptedException {
    try {
      while (true) {
        try {
          return job.get(REDRAW_MILLIS, MILLISECONDS);
        } catch (TimeoutException e) {
          if (watched && all.size() > 1) {
            long done = all.stream().filter(Future::isDone).count();
            String status =
                "%s of %s done, %s s".formatted(done, all.size(), elapsed().toSeconds());
            out.print(ERASE_LINE + paint(Style.faint, status));
            out.flush();
          }
        }
      }
    } catch (ExecutionException e) {
      throw new IllegalStateException(
          FailureText.describe(e.getCause() == null ? e : e.getCause()), e);
    } finally {
      if (watched) {
        out.print(ERASE_LINE);
      }
    }
  }

  /** Names a test file, unless it has just been named. */
  public void printFile(Path next) {
    if (!next.equals(file)) {
      file = next;
      out.println(paint(Style.bold, TestFiles.nameOf(next)));
    }
  }

  public void println(String line) {
    out.println(line);
  }

  /** Prints the lines that explain a verdict, and colours each row of a difference by its mark. */
  public void printDetail(String text) {
    text.lines().forEach(line -> out.println(line.isEmpty() ? "" : "        " + paintRow(line)));
  }

  /** Prints the last line: the counts, and the time since this was made. */
  public void printSum(boolean good, List<String> counts, String more) {
    String sum = String.join(", ", counts) + " in " + Outcome.seconds(elapsed()) + " s" + more;
    out.println();
    out.println(paint(good ? Style.fg_green : Style.fg_red, sum));
  }

  public String paint(Style style, String text) {
    return coloured ? style.on() + text + Style.reset.on() : text;
  }

  private Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - start);
  }

  private String paintRow(String line) {
    if (line.startsWith("  ~ |")) {
      return paint(Style.fg_yellow, line);
    }
    if (line.startsWith("  - |")) {
      return paint(Style.fg_red, line);
    }
    return line.startsWith("  + |") ? paint(Style.fg_green, line) : line;
  }
}
