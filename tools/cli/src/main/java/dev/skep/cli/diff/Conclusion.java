package dev.skep.cli.diff;

import dev.skep.vary.runs.RunComparison;
import java.io.Serializable;
import java.util.List;

/** What a comparison found, with a paragraph for each difference, fault or note. */
record Conclusion(Verdict verdict, List<String> details) implements Serializable {

  enum Verdict {
    SAME("same", "the same"),
    DIFFERENT("DIFF", "different"),
    NOT_COMPARED("EMPTY", "with nothing to compare"),
    SKIPPED("skip", "skipped"),
    BAD("BAD", "bad");

    final String label;
    final String inSum;

    Verdict(String label, String inSum) {
      this.label = label;
      this.inSum = inSum;
    }

    static Verdict of(RunComparison comparison) {
      if (comparison.fault().isPresent()) {
        return BAD;
      }
      if (!comparison.findings().isEmpty()) {
        return DIFFERENT;
      }
      return comparison.comparedOutput() ? SAME : NOT_COMPARED;
    }
  }

  static Conclusion bad(String reason) {
    return new Conclusion(Verdict.BAD, List.of(reason));
  }
}
