package dev.skep.cli.report;

import dev.skep.cli.report.Outcome.Verdict;
import dev.skep.yaml.internal.format.TestFiles;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Help.Ansi.Style;

/** Prints one round of tests, each as it ends, and then their sum. */
public final class Progress {
  private final PrintWriter out;
  private final boolean coloured;
  private final long start = System.nanoTime();
  private final List<Outcome> outcomes = new ArrayList<>();
  private @Nullable Path file;

  public Progress(PrintWriter out, boolean coloured) {
    this.out = out;
    this.coloured = coloured;
  }

  /** Names the file of the test that is about to run, unless it has just been named. */
  public void begin(Path next) {
    if (!next.equals(file)) {
      file = next;
      out.println(paint(Style.bold, TestFiles.nameOf(next)));
    }
  }

  public void add(Outcome outcome) {
    begin(outcome.file());
    outcomes.add(outcome);
    String test =
        outcome.name() + paint(Style.faint, " (" + Outcome.seconds(outcome.time()) + " s)");
    out.println(
        switch (outcome.verdict()) {
          case PASSED -> paint(Style.fg_green, "  ok    ") + test;
          case FAILED -> paint(Style.fg_red, "  FAIL  ") + test;
          case BAD_FILE -> paint(Style.fg_red, "  BAD   ") + "none of its tests can run";
        });
    if (outcome.failure() != null) {
      FailureText.describe(outcome.failure())
          .lines()
          .forEach(line -> out.println(line.isEmpty() ? "" : "        " + paintRow(line)));
    }
  }

  /** Sums up this round, and says which of {@code all} still fail from earlier ones. */
  public void end(List<Outcome> all) {
    List<Outcome> earlier = all.stream().filter(outcome -> !outcomes.contains(outcome)).toList();
    List<String> counts = new ArrayList<>(List.of(count(outcomes, Verdict.PASSED) + " passed"));
    long failed = count(outcomes, Verdict.FAILED);
    long bad = count(outcomes, Verdict.BAD_FILE);
    if (failed > 0) {
      counts.add(failed + " failed");
    }
    if (bad > 0) {
      counts.add(bad + (bad == 1 ? " bad file" : " bad files"));
    }
    long stillFailing = earlier.size() - count(earlier, Verdict.PASSED);
    out.println();
    out.println(
        paint(
            failed + bad + stillFailing == 0 ? Style.fg_green : Style.fg_red,
            "%s in %s s%s"
                .formatted(
                    String.join(", ", counts),
                    Outcome.seconds(Duration.ofNanos(System.nanoTime() - start)),
                    stillFailing == 0 ? "" : "; " + stillFailing + " still failing from before")));
  }

  private static long count(List<Outcome> outcomes, Verdict verdict) {
    return outcomes.stream().filter(outcome -> outcome.verdict() == verdict).count();
  }

  /** Colours a row of a difference by its mark. */
  private String paintRow(String line) {
    if (line.startsWith("  ~ |")) {
      return paint(Style.fg_yellow, line);
    }
    if (line.startsWith("  - |")) {
      return paint(Style.fg_red, line);
    }
    return line.startsWith("  + |") ? paint(Style.fg_green, line) : line;
  }

  private String paint(Style style, String text) {
    return coloured ? style.on() + text + Style.reset.on() : text;
  }
}
