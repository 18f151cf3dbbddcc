package dev.skep.coverage.mutation;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.skep.coverage.Share;
import dev.skep.coverage.mutation.MutantResult.Status;
import dev.skep.sql.internal.query.ScriptFiles;
import dev.skep.sql.internal.text.ScriptText;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The result of each mutant.
 *
 * @param scripts by their files
 * @param tests those that run each mutant's statement
 * @param hives what they ran on, as in "Hive 4.0.1"
 */
record MutationReport(
    Map<String, ScriptText> scripts,
    SortedMap<Mutant, MutantResult> results,
    Map<Mutant, List<RepeatableTest>> tests,
    String hives) {

  /** The share of mutants that a test noticed, of those that count. */
  Share score() {
    return score(results.keySet());
  }

  Share score(Collection<Mutant> mutants) {
    long noticed = count(mutants, Status.KILLED, Status.TIMED_OUT);
    return new Share(
        noticed, noticed + count(mutants, Status.SURVIVED, Status.NOT_RUN, Status.UNDECIDED));
  }

  long count(Collection<Mutant> mutants, Status... wanted) {
    return mutants.stream().map(this::status).filter(List.of(wanted)::contains).count();
  }

  Status status(Mutant mutant) {
    return result(mutant).status();
  }

  MutantResult result(Mutant mutant) {
    return requireNonNull(results.get(mutant));
  }

  ScriptText script(Mutant mutant) {
    return requireNonNull(scripts.get(mutant.file()));
  }

  Map<String, List<Mutant>> byScript() {
    return results.keySet().stream()
        .collect(
            groupingBy(
                mutant -> ScriptFiles.shortName(mutant.file()), TreeMap::new, Collectors.toList()));
  }
}
