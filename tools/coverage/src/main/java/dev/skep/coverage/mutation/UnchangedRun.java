package dev.skep.coverage.mutation;

import java.io.Serializable;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a test does with no mistake planted.
 *
 * @param failure why it failed, or null
 * @param hive what it ran on, as in "Hive 4.0.1"
 * @param mutants those of the statements that it ran, and of the views that these read
 * @param texts the text of each script file that it ran, setup scripts too
 * @param importers for each script that it ran after its setup, the files that import it
 * @param parts those of the scripts under test, whether it came to them or not
 */
record UnchangedRun(
    @Nullable String failure,
    String hive,
    Duration time,
    Set<Mutant> mutants,
    Map<String, String> texts,
    Map<String, Set<String>> importers,
    Set<ScriptPart> parts)
    implements Serializable {

  /** The run of a test whose worker has ended. */
  static UnchangedRun lost(String cause) {
    return new UnchangedRun(cause, "", Duration.ZERO, Set.of(), Map.of(), Map.of(), Set.of());
  }
}
