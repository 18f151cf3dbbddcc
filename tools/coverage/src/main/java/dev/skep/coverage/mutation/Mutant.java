package dev.skep.coverage.mutation;

import static java.util.Comparator.comparing;

import dev.skep.script.Place;
import dev.skep.script.Statement;
import dev.skep.sql.internal.query.ScriptFiles;
import dev.skep.sql.internal.text.TextRange;
import java.io.Serializable;
import java.util.Comparator;
import java.util.Optional;

/**
 * One mistake in a script as it is written. It is the same for each test that runs the statement.
 *
 * @param span the text of {@code file} that it replaces
 * @param statement where the statement begins, which for a template may be in another file
 */
record Mutant(String file, TextRange span, Mistake mistake, String replacement, Start statement)
    implements Serializable {

  /** The first character of a statement. */
  record Start(String file, int offset) implements Serializable {
    static final Comparator<Start> IN_ORDER =
        comparing(Start::file).thenComparingInt(Start::offset);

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
          .thenComparing(Mutant::statement, Start.IN_ORDER);

  /** The loss of a whole part of a script. It stands for the mutants of SQL that was not parsed. */
  static Mutant dropping(String file, TextRange part) {
    return new Mutant(file, part, Mistake.DROPPED, "", new Start(file, part.start()));
  }
}
