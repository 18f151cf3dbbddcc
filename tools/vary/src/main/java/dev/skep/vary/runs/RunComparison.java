package dev.skep.vary.runs;

import static java.util.Objects.requireNonNull;

import dev.skep.vary.runs.Observation.Consequence;
import dev.skep.vary.runs.Observation.Kind;
import dev.skep.vary.runs.Observation.SeenError;
import dev.skep.vary.runs.RandomValues.Repeated;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What differs between two runs of a test. The rows of the first stand for the expected ones. */
public final class RunComparison {

  /**
   * One of the two runs.
   *
   * @param name such as {@code Hive 3.1} or {@code the old version}
   * @param again the same run repeated, which shows what is random in it; or else the run itself
   */
  public record Side(String name, RunRecord run, RunRecord again) {
    public Side(String name, RunRecord run) {
      this(name, run, run);
    }

    public Side repeatedAs(RunRecord repetition) {
      return new Side(name, run, repetition);
    }
  }

  /**
   * One difference.
   *
   * @param about null if it is the whole run that only one side finished
   * @param isRefusal whether something failed on one side, so that the runs part ways here
   */
  public record Finding(@Nullable Observation about, boolean isRefusal, String text) {}

  private final Side first;
  private final Side second;
  private final boolean allowsRounding;
  private final Map<String, Observation> firstAgain;
  private final Map<String, Observation> secondAgain;
  private final List<Finding> findings = new ArrayList<>();
  private final Set<String> agreed = new HashSet<>();
  private final Set<String> accepted = new HashSet<>();
  private final Set<String> notes = new LinkedHashSet<>();

  /** The last difference in each table, which is not told again for as long as it stays. */
  private final Map<String, String> known = new HashMap<>();

  private @Nullable String fault;
  private boolean haveParted;
  private boolean comparedOutput;

  private RunComparison(Side first, Side second, boolean allowsRounding) {
    this.first = first;
    this.second = second;
    this.allowsRounding = allowsRounding;
    this.firstAgain = first.again().byId();
    this.secondAgain = second.again().byId();
    if (compareAll(first.run().observations(), second.run().byId())) {
      compareEnds(first.run().failure(), second.run().failure());
    }
  }

  /** Compares two runs in every digit. */
  public static RunComparison exact(Side first, Side second) {
    return new RunComparison(first, second, false);
  }

  /** Compares two runs that may add up their doubles in different orders. */
  public static RunComparison apartFromRounding(Side first, Side second) {
    return new RunComparison(first, second, true);
  }

  public List<Finding> findings() {
    return findings;
  }

  /** Whether rows differ, so that repeating the runs might show the difference to be random. */
  public boolean rowsDiffer() {
    return !findings.stream().allMatch(Finding::isRefusal);
  }

  /** What could not be compared. */
  public Set<String> notes() {
    return notes;
  }

  /** Why the test cannot run on either side. */
  public Optional<String> fault() {
    return Optional.ofNullable(fault);
  }

  /** Whether a row that the scripts gave, or the error that the test expects, was compared. */
  public boolean comparedOutput() {
    return comparedOutput;
  }

  /** Whether a difference of another comparison is gone in this one, and not merely unreached. */
  public boolean resolves(Finding finding) {
    Observation about = finding.about();
    return about != null
        && agreed.contains(about.id())
        && !(finding.isRefusal() && differsAt(about.step()));
  }

  /** Whether both sides run a statement here that one refused in another comparison. */
  public boolean accepts(Finding finding) {
    return finding.isRefusal()
        && finding.about() != null
        && accepted.contains(finding.about().id());
  }

  /** Whether a statement's result differs, or something that it wrote. */
  public boolean differsAt(String step) {
    return findings.stream()
        .anyMatch(one -> one.about() != null && one.about().step().equals(step));
  }

  private void compareEnds(@Nullable String one, @Nullable String other) {
    if (one != null && other != null) {
      fault = haveParted ? null : other;
    } else if ((one != null || other != null) && !haveParted) {
      findings.add(new Finding(null, true, "Only " + onlyOne("finishes the test", one, other)));
    }
  }

  /** Returns false if both runs come to an error that fails the test. */
  private boolean compareAll(List<Observation> firsts, Map<String, Observation> seconds) {
    for (Observation one : firsts) {
      Observation other = seconds.remove(one.id());
      if (other == null) {
        addUnmatched(one, true);
      } else if (!compare(one, other)) {
        return false;
      }
    }
    seconds.values().forEach(other -> addUnmatched(other, false));
    return true;
  }

  /** Once the runs have parted ways, it is no news that one has what the other lacks. */
  private void addUnmatched(Observation seen, boolean isFirst) {
    if (seen.error() != null && seen.kind() == Kind.STATEMENT && !seen.step().equals("error")) {
      // Commands, and the statements of the set-up, are only noted if they fail.
      Observation passed = seen.withoutError();
      var unused = isFirst ? compare(seen, passed) : compare(passed, seen);
    } else if (!haveParted && (isFirst ? second : first).run().failure() == null) {
      String what = seen.error() == null ? seen.nameOfRows() : "the expected error";
      add(seen, true, "only %s has %s".formatted((isFirst ? first : second).name(), what));
    }
  }

  /** Returns whether the test goes on. */
  private boolean compare(Observation one, Observation other) {
    if (one.error() != null && other.error() != null) {
      return compareErrors(other, one.error(), other.error());
    }
    if (one.error() != null || other.error() != null) {
      String deed = (other.kind() == Kind.STATEMENT ? "accepts " : "can read ") + other.subject();
      add(other, true, "only " + onlyOne(deed, textOf(one), textOf(other)));
      return true;
    }
    accepted.add(other.id());
    List<String> differences =
        one.rows() == null || other.rows() == null ? List.of() : compareRows(one, other);
    if (differences.isEmpty()) {
      agreed.add(other.id());
      known.remove(other.subject());
    } else {
      add(other, false, String.join("\n", differences));
    }
    return true;
  }

  private boolean compareErrors(Observation about, SeenError one, SeenError other) {
    boolean firstIsExpected = one.consequence() == Consequence.EXPECTED;
    if (firstIsExpected != (other.consequence() == Consequence.EXPECTED)) {
      String deed = "gives the expected error";
      add(about, true, "only " + onlyOne(deed, firstIsExpected ? null : one.text(), other.text()));
      return true;
    }
    agreed.add(about.id());
    comparedOutput |= firstIsExpected;
    if (about.kind() != Kind.STATEMENT && other.consequence() == Consequence.NONE) {
      notes.add("Not compared, as neither run can read it: " + about.subject());
    } else if (other.consequence() == Consequence.FAILS_THE_TEST && !haveParted) {
      fault = other.text();
      return false;
    }
    return true;
  }

  private List<String> compareRows(Observation one, Observation other) {
    SeenRows expected = requireNonNull(one.rows());
    SeenRows actual = requireNonNull(other.rows());
    String name = other.nameOfRows();
    List<String> lines = new ArrayList<>();
    if (other.isTable()) {
      lines.addAll(new RowComparison(expected, actual).changedColumns(name));
    }
    RandomValues random =
        new RandomValues(
            new Repeated(expected, rounded(again(one, firstAgain), expected)),
            new Repeated(rounded(actual, expected), rounded(again(other, secondAgain), expected)));
    String where = other.kind() == Kind.STATEMENT ? name + " at " + other.place() : name;
    if (!random.isStable()) {
      notes.add("Not compared, as its rows change from run to run: " + where);
      return lines;
    }
    random
        .leftOut()
        .ifPresent(
            part ->
                notes.add("Not compared, as it changes from run to run: " + part + " in " + where));
    comparedOutput |= (one.isOutput() || other.isOutput()) && random.comparedRows() > 0;
    random.comparison().difference(name).ifPresent(lines::add);
    if (expected.ordered() && !actual.ordered() && actual.values().size() > 1) {
      lines.add("%s: only %s has an ORDER BY".formatted(name, first.name()));
    }
    return lines;
  }

  private SeenRows rounded(SeenRows rows, SeenRows model) {
    return allowsRounding && rows.types().equals(model.types())
        ? rows.with(Rounding.as(model.values(), rows.values(), rows.types()), rows.ordered())
        : rows;
  }

  private static SeenRows again(Observation seen, Map<String, Observation> repetition) {
    SeenRows rows = repetition.getOrDefault(seen.id(), seen).rows();
    return rows == null ? requireNonNull(seen.rows()) : rows;
  }

  private void add(Observation about, boolean isRefusal, String text) {
    haveParted |= isRefusal;
    if (!about.isTable() || !text.equals(known.put(about.subject(), text))) {
      findings.add(new Finding(about, isRefusal, about.place() + ": " + text));
    }
  }

  private static @Nullable String textOf(Observation seen) {
    return seen.error() == null ? null : seen.error().text();
  }

  /** Takes the error of the first run, or null if it is the second run that has one. */
  private String onlyOne(String deed, @Nullable String ofFirst, @Nullable String ofSecond) {
    String failing = (ofFirst == null ? second : first).name();
    return "%s %s. %s fails:\n%s"
        .formatted(
            (ofFirst == null ? first : second).name(),
            deed,
            failing.substring(0, 1).toUpperCase(Locale.ROOT) + failing.substring(1),
            String.valueOf(ofFirst == null ? ofSecond : ofFirst).indent(2).stripTrailing());
  }
}
