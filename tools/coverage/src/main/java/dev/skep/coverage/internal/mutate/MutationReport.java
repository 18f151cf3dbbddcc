package dev.skep.coverage.internal.mutate;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.skep.coverage.internal.mutate.Fate.Status;
import dev.skep.coverage.internal.report.Share;
import dev.skep.sql.internal.query.ScriptFiles;
import dev.skep.sql.internal.text.ScriptText;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The fate of each mutant.
 *
 * @param scripts by their files
 * @param tests those that run each mutant's statement
 */
public record MutationReport(
    Map<String, ScriptText> scripts,
    SortedMap<Mutant, Fate> fates,
    Map<Mutant, List<RepeatableTest>> tests) {

  /** The share of mutants that a test noticed, of those that count. */
  public Share score() {
    return score(fates.keySet());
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
    return fate(mutant).status();
  }

  Fate fate(Mutant mutant) {
    return requireNonNull(fates.get(mutant));
  }

  ScriptText script(Mutant mutant) {
    return requireNonNull(scripts.get(mutant.file()));
  }

  Map<String, List<Mutant>> byScript() {
    return fates.keySet().stream()
        .collect(
            groupingBy(
                mutant -> ScriptFiles.shortName(mutant.file()), TreeMap::new, Collectors.toList()));
  }
}
