package dev.skep.coverage.internal.mutate;

import dev.skep.sql.internal.text.TextRange;
import java.io.Serializable;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A statement, or a branch of a template, that a test may leave out. Its length may differ from
 * test to test, so it is known by its start.
 */
public record ScriptPart(String file, TextRange span, Kind kind, boolean isReached)
    implements Serializable {

  /** What kind of part it is. */
  public enum Kind {
    STATEMENT("no test runs this statement"),
    BRANCH("no test renders this branch of the template");

    private final String whenMissed;

    Kind(String whenMissed) {
      this.whenMissed = whenMissed;
    }
  }

  /** A mutant for each part that none of the tests has reached, with its fate. */
  public static Map<Mutant, Fate> missedAmong(Collection<ScriptPart> parts) {
    Map<List<Object>, ScriptPart> merged = new HashMap<>();
    for (ScriptPart part : parts) {
      merged.merge(
          List.of(part.file, part.span.start(), part.kind),
          part,
          (one, other) -> one.isReached ? one : other);
    }
    Map<Mutant, Fate> missed = new HashMap<>();
    for (ScriptPart part : merged.values()) {
      if (!part.isReached) {
        missed.put(
            Mutant.dropping(part.file, part.span),
            Fate.of(Fate.Status.NOT_RUN, part.kind.whenMissed));
      }
    }
    return missed;
  }
}
