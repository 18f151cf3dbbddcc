package dev.skep.vary.runs;

import static java.util.stream.Collectors.toSet;

import dev.skep.vary.runs.Observation.Consequence;
import dev.skep.vary.runs.Observation.Kind;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that one run of a test did.
 *
 * @param failure why it could not start or did not end, or null
 */
public record RunRecord(List<Observation> observations, @Nullable String failure)
    implements Serializable {

  /** The record of a run that did not get as far as a statement. */
  public static RunRecord failed(String failure) {
    return new RunRecord(List.of(), failure);
  }

  /**
   * Keeps only what the scripts leave behind: their results in turn, their folders, the tables at
   * the end, and what the test checks of their printing. Two versions of a script can be compared
   * in this form, whatever their statements.
   */
  public RunRecord outcome() {
    Set<String> written =
        observations.stream()
            .filter(Observation::isOutput)
            .map(Observation::subject)
            .collect(toSet());
    Map<String, Observation> kept = new LinkedHashMap<>();
    int results = 0;
    for (Observation seen : observations) {
      if (seen.error() != null && seen.error().consequence() == Consequence.FAILS_THE_TEST) {
        return failed(seen.error().text());
      } else if (seen.error() != null && seen.error().consequence() == Consequence.EXPECTED) {
        kept.put("error", seen.at("error", true));
      } else if (seen.kind() == Kind.STATEMENT && seen.rows() != null) {
        results++;
        kept.put("result " + results, seen.at("result " + results, seen.isOutput()));
      } else if (seen.kind() == Kind.FOLDER || seen.kind() == Kind.FINAL_TABLE) {
        kept.put(seen.subject(), seen.at("end", written.contains(seen.subject())));
      } else if (seen.kind() == Kind.PRINTED) {
        kept.put(seen.subject(), seen);
      }
    }
    return new RunRecord(new ArrayList<>(kept.values()), failure);
  }

  /** Takes the order of every result as promised, as a Java test that compares lists does. */
  public RunRecord withOrderedResults() {
    return new RunRecord(
        observations.stream().map(seen -> seen.isTable() ? seen : seen.inOrder()).toList(),
        failure);
  }

  /** Leaves out the tables that another run does not have at all. */
  public RunRecord withoutTablesMissingIn(RunRecord other) {
    Set<String> known = other.byId().keySet();
    return new RunRecord(
        observations.stream().filter(seen -> !seen.isTable() || known.contains(seen.id())).toList(),
        failure);
  }

  Map<String, Observation> byId() {
    Map<String, Observation> byId = new LinkedHashMap<>();
    observations.forEach(seen -> byId.put(seen.id(), seen));
    return byId;
  }
}
