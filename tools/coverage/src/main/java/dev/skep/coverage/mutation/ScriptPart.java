package dev.skep.coverage.mutation;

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
record ScriptPart(String file, TextRange span, boolean isStatement, boolean isReached)
    implements Serializable {

  /** Each part once. It is reached if any of the tests has reached it. */
  static Collection<ScriptPart> merge(Collection<ScriptPart> parts) {
    Map<List<Object>, ScriptPart> merged = new HashMap<>();
    for (ScriptPart part : parts) {
      merged.merge(
          List.of(part.file, part.span.start(), part.isStatement),
          part,
          (one, other) -> one.isReached ? one : other);
    }
    return merged.values();
  }

  /** The result of its mutants if no test reaches it. */
  MutantResult whenMissed() {
    return MutantResult.of(
        MutantResult.Status.NOT_RUN,
        isStatement
            ? "no test runs this statement"
            : "no test renders this branch of the template");
  }
}
