package dev.skep.coverage.mutation;

import dev.skep.internal.sql.SqlNode;
import dev.skep.internal.sql.SqlNode.Word;
import dev.skep.sql.internal.query.ParsedSql;
import dev.skep.sql.internal.text.TextRange;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects the edits of one statement, as far as they have a place in its script. */
final class Edits {

  /** One of the edits of a node in the first copy of an expression of {@code GROUP BY}. */
  private record Repeated(SqlNode node, Mistake mistake, int number) {}

  private final ParsedSql sql;
  private final List<SqlEdit> found = new ArrayList<>();
  private final Map<Repeated, SqlEdit> repeated = new HashMap<>();
  private final Map<Mistake, Integer> ofThisNode = new EnumMap<>(Mistake.class);
  private @Nullable SqlNode firstCopy;

  Edits(ParsedSql sql) {
    this.sql = sql;
  }

  List<SqlEdit> all() {
    return found;
  }

  /** The edits that follow are of one node. It may be one of the {@link GroupKeys#firstCopies}. */
  void beginNode(@Nullable SqlNode itsFirstCopy) {
    firstCopy = itsFirstCopy;
    ofThisNode.clear();
  }

  void replace(Mistake mistake, TextRange span, String text) {
    // A whole variable in the place of an operator or a keyword may be another in the next test.
    if (sql.isOwnText(span)
        || !sql.asWritten(span).matches("\\$\\{[^}]*}|\\{\\{.*}}")
        || mistake == Mistake.CONDITION) {
      keep(mistake, span, text);
    }
  }

  /**
   * Adds an edit whose new text takes in parts of the old. What a variable or a template fills in
   * is not the script's own text, and is left alone.
   */
  void keep(Mistake mistake, TextRange span, String pattern, TextRange... kept) {
    if (Stream.concat(Stream.of(span), Stream.of(kept))
        .allMatch(
            part -> !sql.cutsVariable(part) && sql.scriptOf(part).equals(sql.scriptOf(span)))) {
      String apart =
          gapAt(span.start() - 1, span.start()) + pattern + gapAt(span.end(), span.end() - 1);
      add(new SqlEdit(mistake, span, apart, List.of(kept), new ArrayList<>()));
    }
  }

  /** An edit in a later copy of an expression becomes a part of the same edit in the first. */
  private void add(SqlEdit edit) {
    int number = ofThisNode.merge(edit.mistake(), 1, Integer::sum);
    SqlEdit first =
        firstCopy == null
            ? null
            : repeated.putIfAbsent(new Repeated(firstCopy, edit.mistake(), number), edit);
    (first == null ? found : first.copies()).add(edit);
  }

  /** Keeps new text from running into a word that only a sign set apart, as in {@code f(x)AS y}. */
  private String gapAt(int outside, int inside) {
    String text = sql.sql();
    boolean touches =
        outside >= 0
            && outside < text.length()
            && Character.isJavaIdentifierPart(text.charAt(outside))
            && "()'\"`]".indexOf(text.charAt(inside)) >= 0;
    return touches ? " " : "";
  }

  static TextRange spanOf(List<Word> words) {
    return new TextRange(words.get(0).start(), words.get(words.size() - 1).end());
  }

  static String lower(Word word) {
    return word.text().toLowerCase(Locale.ROOT);
  }
}
