package dev.skep.coverage.internal.mutate;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;

import dev.skep.coverage.internal.sql.ParsedSql;
import dev.skep.coverage.internal.sql.TextRange;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;

/**
 * One mistake in a script as it is written. It is the same for each test that runs the statement.
 *
 * @param statement where the statement begins in the script's text
 * @param span the text that it replaces
 */
public record Mutant(
    String file, int statement, TextRange span, Mistake mistake, String replacement)
    implements Serializable {

  public static final Comparator<Mutant> IN_ORDER =
      comparing(Mutant::file)
          .thenComparingInt(mutant -> mutant.span.start())
          .thenComparing(Mutant::mistake)
          .thenComparingInt(mutant -> mutant.span.end())
          .thenComparing(Mutant::replacement);

  /** The mutants of a statement in {@code file}. */
  public static List<Mutant> allOf(String file, ParsedSql sql) {
    return Mutation.allOf(sql).stream().map(one -> one.asMutant(file, sql)).distinct().toList();
  }

  /** The loss of a whole part of a script. It stands for the mutants of SQL that was not parsed. */
  public static Mutant dropping(String file, TextRange part) {
    return new Mutant(file, part.start(), part, Mistake.DROPPED, "");
  }

  /** The statement with this mistake in it. A template's loop may repeat the place. */
  String plantedIn(ParsedSql sql) {
    StringBuilder text = new StringBuilder(sql.sql());
    Mutation.allOf(sql).stream()
        .filter(one -> one.asMutant(file, sql).equals(this))
        .sorted(comparingInt(one -> -one.span().start()))
        .forEach(one -> text.replace(one.span().start(), one.span().end(), one.replacement(sql)));
    return text.toString();
  }
}
