package dev.skep.cli.diff;

import static java.util.stream.Collectors.joining;

import dev.skep.cli.diff.ObserveJob.Trace;
import dev.skep.yaml.internal.run.Observation;
import dev.skep.yaml.internal.run.Observation.Role;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What differs between a test's run on Hive 3.1 and one on 4.0. */
final class TraceComparison {

  /**
   * One difference.
   *
   * @param about null if it is the whole run that only one Hive finished
   * @param isRefusal whether something failed on one Hive, so that the runs part ways here
   */
  record Finding(@Nullable Observation about, boolean isRefusal, String text) {}

  private final Map<String, Set<Integer>> randomColumns;
  private final List<Finding> findings = new ArrayList<>();
  private final Set<String> agreed = new HashSet<>();
  private final Set<String> accepted = new HashSet<>();
  private final Set<String> notes = new LinkedHashSet<>();

  /** The last difference in each table, which is not told again for as long as it stays. */
  private final Map<String, String> known = new HashMap<>();

  private @Nullable String fault;
  private boolean haveParted;

  /** Takes the columns to leave out, by the {@link Observation#id} of their rows. */
  TraceComparison(Trace onThree, Trace onFour, Map<String, Set<Integer>> randomColumns) {
    this.randomColumns = randomColumns;
    if (onThree.failure() != null && onFour.failure() != null) {
      fault = onFour.failure();
    } else if (onThree.failure() != null || onFour.failure() != null) {
      String text = onlyOne("finishes the test", onThree.failure(), onFour.failure());
      findings.add(new Finding(null, true, "Only " + text));
    } else {
      compareAll(onThree.observations(), byId(onFour));
    }
  }

  /** The columns that differ between two runs on the same Hive, as those of {@code rand()} do. */
  static Map<String, Set<Integer>> randomColumns(Trace first, Trace second) {
    Map<String, Set<Integer>> random = new HashMap<>();
    Map<String, Observation> again = byId(second);
    for (Observation one : first.observations()) {
      Observation other = again.get(one.id());
      if (one.rows() != null && other != null && other.rows() != null) {
        random.put(
            one.id(), Set.copyOf(new RowComparison(one.rows(), other.rows()).differingColumns()));
      }
    }
    return random;
  }

  List<Finding> findings() {
    return findings;
  }

  /** What could not be compared. */
  Set<String> notes() {
    return notes;
  }

  /** Why the test cannot run on either Hive. */
  Optional<String> fault() {
    return Optional.ofNullable(fault);
  }

  /** Whether a difference of another comparison is gone in this one, and not merely unreached. */
  boolean resolves(Finding finding) {
    Observation about = finding.about();
    return about != null
        && agreed.contains(about.id())
        && !(finding.isRefusal() && differsAt(about.step()));
  }

  /** Whether both Hives run a statement here that one refused in another comparison. */
  boolean accepts(Finding finding) {
    return finding.isRefusal()
        && finding.about() != null
        && accepted.contains(finding.about().id());
  }

  private boolean differsAt(String step) {
    return findings.stream()
        .anyMatch(one -> one.about() != null && one.about().step().equals(step));
  }

  private void compareAll(List<Observation> onThree, Map<String, Observation> onFour) {
    for (Observation three : onThree) {
      Observation four = onFour.remove(three.id());
      if (four == null) {
        addUnmatched(three, "3.1");
      } else if (!compare(three, four)) {
        return;
      }
    }
    onFour.values().forEach(four -> addUnmatched(four, "4.0"));
  }

  /** Once the runs have parted ways, it is no news that one has what the other lacks. */
  private void addUnmatched(Observation seen, String hive) {
    if (!haveParted) {
      String text =
          "%s: only the run on Hive %s has %s".formatted(seen.place(), hive, seen.subject());
      findings.add(new Finding(seen, true, text));
      haveParted = true;
    }
  }

  /** Returns whether the test goes on. */
  private boolean compare(Observation three, Observation four) {
    if (three.failure() != null && four.failure() != null) {
      agreed.add(four.id());
      return goesOnAfter(four, four.failure());
    }
    if (three.failure() != null || four.failure() != null) {
      String deed = (four.role() == Role.INSPECTION ? "can read " : "accepts ") + four.subject();
      add(four, true, "only " + onlyOne(deed, three.failure(), four.failure()));
      haveParted = true;
    } else {
      accepted.add(four.id());
      difference(three, four).ifPresentOrElse(text -> add(four, false, text), () -> agree(four));
    }
    return true;
  }

  private Optional<String> difference(Observation three, Observation four) {
    if (three.rows() == null || four.rows() == null) {
      return Optional.empty();
    }
    boolean isTable = four.role() == Role.INSPECTION;
    String name = isTable ? four.subject() : "the result";
    Set<Integer> random = randomColumns.getOrDefault(four.id(), Set.of());
    if (!random.isEmpty()) {
      String columns =
          random.stream().sorted().map(four.rows().names()::get).collect(joining(", "));
      notes.add(
          "Not compared, as it changes from run to run: %s in %s"
              .formatted(columns, isTable ? name : name + " at " + four.place()));
    }
    return new RowComparison(three.rows(), four.rows()).difference(name, isTable, random);
  }

  private boolean goesOnAfter(Observation both, String failure) {
    if (haveParted || both.role() == Role.OPTIONAL) {
      return true;
    }
    if (both.role() == Role.INSPECTION) {
      notes.add("Not compared, as neither Hive can read it: " + both.subject());
      return true;
    }
    fault = both.role() == Role.REQUIRED ? failure : null;
    return false;
  }

  private void agree(Observation seen) {
    agreed.add(seen.id());
    known.remove(seen.subject());
  }

  private void add(Observation about, boolean isRefusal, String text) {
    if (about.role() != Role.INSPECTION || !text.equals(known.put(about.subject(), text))) {
      findings.add(new Finding(about, isRefusal, about.place() + ": " + text));
    }
  }

  private static String onlyOne(String deed, @Nullable String onThree, @Nullable String onFour) {
    return "Hive %s %s. On %s:\n%s"
        .formatted(
            onThree == null ? "3.1" : "4.0",
            deed,
            onThree == null ? "4.0" : "3.1",
            String.valueOf(onThree == null ? onFour : onThree).indent(2).stripTrailing());
  }

  private static Map<String, Observation> byId(Trace trace) {
    Map<String, Observation> byId = new LinkedHashMap<>();
    trace.observations().forEach(seen -> byId.put(seen.id(), seen));
    return byId;
  }
}
