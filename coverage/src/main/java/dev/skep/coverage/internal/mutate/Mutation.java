package dev.skep.coverage.internal.mutate;

import dev.skep.coverage.internal.sql.ParsedSql;
import dev.skep.coverage.internal.sql.TextRange;
import java.util.List;
import java.util.function.Function;

/**
 * A mistake in a statement whose variables are replaced.
 *
 * @param pattern the new text, with {@code %s} for each of {@code kept} if there are any
 * @param kept parts of the old text
 */
record Mutation(Mistake mistake, TextRange span, String pattern, List<TextRange> kept) {

  /** The new text, for Hive. */
  String replacement(ParsedSql sql) {
    return fill(part -> part.of(sql.sql()));
  }

  Mutant asMutant(String file, ParsedSql sql) {
    String written = fill(sql::asWritten);
    return new Mutant(file, sql.inScript().start(), sql.inScript(span), mistake, written);
  }

  private String fill(Function<TextRange, String> text) {
    return kept.isEmpty() ? pattern : pattern.formatted(kept.stream().map(text).toArray());
  }
}
