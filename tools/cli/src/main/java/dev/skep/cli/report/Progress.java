package dev.skep.cli.report;

import dev.skep.cli.report.Outcome.Verdict;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Help.Ansi.Style;

/** Prints one round of tests, each as it ends, and then their sum. */
public final class Progress {
  private final Terminal terminal;
  private final List<Outcome> outcomes = new ArrayList<>();

  public Progress(Terminal terminal) {
    this.terminal = terminal;
  }

  /** Prints a verdict. A test that has not finished is only counted. */
  public void add(Outcome outcome) {
    outcomes.add(outcome);
    if (outcome.verdict() == Verdict.NOT_FINISHED) {
      return;
    }
    terminal.printFile(outcome.file());
    String test =
        outcome.name()
            + terminal.paint(Style.faint, " (" + Outcome.seconds(outcome.time()) + " s)");
    terminal.println(
        switch (outcome.verdict()) {
          case PASSED -> terminal.paint(Style.fg_green, "  ok    ") + test;
          case BAD_FILE -> terminal.paint(Style.fg_red, "  BAD   ") + "none of its tests can run";
          case FAILED, NOT_FINISHED -> terminal.paint(Style.fg_red, "  FAIL  ") + test;
        });
    if (outcome.problem() != null) {
      terminal.printDetail(outcome.problem().text());
    }
    if (!outcome.output().isEmpty()) {
      terminal.printDetail("It printed:\n" + outcome.output().indent(2));
    }
  }

  /** Sums up this round, and says how many of {@code all} still fail from earlier ones. */
  public void end(List<Outcome> all) {
    long passed = count(outcomes, Verdict.PASSED);
    long failed = count(outcomes, Verdict.FAILED);
    long bad = count(outcomes, Verdict.BAD_FILE);
    long unfinished = count(outcomes, Verdict.NOT_FINISHED);
    List<String> counts = new ArrayList<>(List.of(passed + " passed"));
    if (failed > 0) {
      counts.add(failed + " failed");
    }
    if (bad > 0) {
      counts.add(bad + (bad == 1 ? " bad file" : " bad files"));
    }
    if (unfinished > 0) {
      counts.add(unfinished + " not finished");
    }
    long notPassed = all.size() - count(all, Verdict.PASSED);
    long stillFailing = notPassed - (outcomes.size() - passed);
    terminal.printSum(
        notPassed == 0,
        counts,
        stillFailing == 0 ? "" : "; " + stillFailing + " still failing from before");
  }

  private static long count(List<Outcome> outcomes, Verdict verdict) {
    return outcomes.stream().filter(outcome -> outcome.verdict() == verdict).count();
  }
}
