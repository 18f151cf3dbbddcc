package dev.skep.coverage.internal.mutate;

import dev.skep.sql.internal.query.Definitions;
import dev.skep.internal.sandbox.Snapshot;
import java.io.Serializable;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What a test does with no mistake planted.
 *
 * @param failure why it failed, or null
 * @param mutants those of the statements that it ran, and of the views that these read
 * @param scripts the text of each script file that it ran, setup scripts too
 * @param parts those of the scripts under test, whether it came to them or not
 */
public record FirstRun(
    @Nullable String failure,
    Set<Mutant> mutants,
    Map<String, String> scripts,
    Set<ScriptPart> parts)
    implements Serializable {

  /** Runs a test, in no more than {@code limit} if that is given. */
  public static FirstRun of(RepeatableTest test, @Nullable Duration limit) {
    FirstRun seen =
        new FirstRun(
            null,
            ConcurrentHashMap.newKeySet(),
            new ConcurrentHashMap<>(),
            ConcurrentHashMap.newKeySet());
    Map<Snapshot, Definitions> fixtures = new HashMap<>();
    Optional<String> failure = test.run(plan -> new MutantFinder(plan, limit, fixtures, seen));
    return new FirstRun(
        failure.orElse(null),
        Set.copyOf(seen.mutants),
        Map.copyOf(seen.scripts),
        Set.copyOf(seen.parts));
  }
}
