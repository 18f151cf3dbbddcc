package dev.skep.cli.report;

import dev.skep.cli.report.Outcome.Problem;
import dev.skep.cli.report.Outcome.Verdict;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Help.Ansi.Style;

/** Prints one round of tests, each as it ends, and then their summary. */
public final class VerdictPrinter {
  private final Terminal terminal;
  private final boolean namesEachHive;
  private final List<Outcome> outcomes = new ArrayList<>();
  private final Set<String> faults = new HashSet<>();

  /** Takes whether the tests run on several versions of Hive, so that each must name its own. */
  public VerdictPrinter(Terminal terminal, boolean namesEachHive) {
    this.terminal = terminal;
    this.namesEachHive = namesEachHive;
  }

  /** Prints a verdict. A test that has not finished is only counted. */
  public void add(Outcome outcome) {
    outcomes.add(outcome);
    Problem problem = outcome.problem();
    // A mistake in skep.yaml is one of every file, and is printed once.
    if (outcome.verdict() == Verdict.NOT_FINISHED
        || (problem != null
            && outcome.verdict() == Verdict.BAD_FILE
            && !faults.add(problem.text()))) {
      return;
    }
    terminal.printFile(outcome.file());
    String hive = namesEachHive ? named(", ", outcome.hive()) : "";
    String test =
        outcome.name()
            + terminal.paint(
                Style.faint, " (" + Outcome.seconds(outcome.time()) + " s" + hive + ")");
    terminal.println(
        switch (outcome.verdict()) {
          case PASSED -> terminal.paint(Style.fg_green, "  ok    ") + test;
          case SKIPPED -> terminal.paint(Style.fg_yellow, "  skip  ") + outcome.name();
          case KNOWN_FAILURE -> terminal.paint(Style.fg_yellow, "  known ") + test;
          case BAD_FILE -> terminal.paint(Style.fg_red, "  BAD   ") + "none of its tests can run";
          case FAILED, NOT_FINISHED -> terminal.paint(Style.fg_red, "  FAIL  ") + test;
        });
    if (problem != null) {
      terminal.printDetail(outcome.verdict().fails() ? problem.text() : problem.firstLine());
    }
    if (!outcome.output().isEmpty()) {
      terminal.printDetail("It printed:\n" + outcome.output().indent(2));
    }
  }

  /** Sums up this round, and says how many of {@code all} still fail from earlier ones. */
  public void end(List<Outcome> all) {
    List<String> counts = new ArrayList<>(List.of(count(Verdict.PASSED) + " passed"));
    addCount(counts, Verdict.FAILED, "failed", "failed");
    addCount(counts, Verdict.KNOWN_FAILURE, "known failure", "known failures");
    addCount(counts, Verdict.SKIPPED, "skipped", "skipped");
    addCount(counts, Verdict.BAD_FILE, "bad file", "bad files");
    addCount(counts, Verdict.NOT_FINISHED, "not finished", "not finished");
    long stillFailing = failing(all) - failing(outcomes);
    String hives = Outcome.hives(outcomes);
    terminal.printSum(
        failing(all) == 0 && count(Verdict.SKIPPED) < all.size(),
        counts,
        named(" on ", hives)
            + (stillFailing == 0 ? "" : "; " + stillFailing + " still failing from before"));
  }

  private static String named(String prefix, String hives) {
    return hives.isEmpty() ? "" : prefix + (hives.equals(Outcome.CLUSTER) ? "" : "Hive ") + hives;
  }

  private void addCount(List<String> counts, Verdict verdict, String one, String several) {
    long count = count(verdict);
    if (count > 0) {
      counts.add(count + " " + (count == 1 ? one : several));
    }
  }

  private static long failing(List<Outcome> outcomes) {
    return outcomes.stream().filter(outcome -> outcome.verdict().fails()).count();
  }

  private long count(Verdict verdict) {
    return outcomes.stream().filter(outcome -> outcome.verdict() == verdict).count();
  }
}
