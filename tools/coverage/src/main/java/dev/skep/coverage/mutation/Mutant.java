package dev.skep.coverage.mutation;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;

import dev.skep.script.Place;
import dev.skep.script.Statement;
import dev.skep.sql.internal.query.ParsedSql;
import dev.skep.sql.internal.query.ScriptFiles;
import dev.skep.sql.internal.text.TextRange;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * One mistake in a script as it is written. It is the same for each test that runs the statement.
 *
 * @param span the text of {@code file} that it replaces
 * @param statement where the statement begins, which for a template may be in another file
 */
public record Mutant(
    String file, TextRange span, Mistake mistake, String replacement, Start statement)
    implements Serializable {

  /** The first character of a statement. */
  public record Start(String file, int offset) implements Serializable {
    static Optional<Start> of(Statement statement) {
      Place first = statement.placeOf(0);
      return ScriptFiles.fileOf(first.script()).map(file -> new Start(file, first.offset()));
    }
  }

  static final Comparator<Mutant> IN_ORDER =
      comparing(Mutant::file)
          .thenComparingInt(mutant -> mutant.span.start())
          .thenComparing(Mutant::mistake)
          .thenComparingInt(mutant -> mutant.span.end())
          .thenComparing(Mutant::replacement)
          .thenComparing(mutant -> mutant.statement.file)
          .thenComparingInt(mutant -> mutant.statement.offset);

  /** The mutants of a statement, as far as it is written in files. */
  public static List<Mutant> allOf(ParsedSql sql) {
    return SqlEdit.allOf(sql).stream()
        .flatMap(one -> one.asMutant(sql).stream())
        .distinct()
        .toList();
  }

  /** The loss of a whole part of a script. It stands for the mutants of SQL that was not parsed. */
  static Mutant dropping(String file, TextRange part) {
    return new Mutant(file, part, Mistake.DROPPED, "", new Start(file, part.start()));
  }

  /** The statement with this mistake in it. A template's loop may repeat the place. */
  public String plantedIn(ParsedSql sql) {
    StringBuilder text = new StringBuilder(sql.sql());
    SqlEdit.allOf(sql).stream()
        .filter(one -> one.mistake() == mistake && one.asMutant(sql).equals(Optional.of(this)))
        .sorted(comparingInt(one -> -one.span().start()))
        .forEach(one -> text.replace(one.span().start(), one.span().end(), one.replacement(sql)));
    return text.toString();
  }
}
