package dev.skep.coverage.mutation;

import static java.util.Comparator.comparingInt;

import dev.skep.internal.sql.SqlNode;
import dev.skep.sql.internal.query.Expressions;
import dev.skep.sql.internal.query.ParsedSql;
import dev.skep.sql.internal.query.ScriptFiles;
import dev.skep.sql.internal.text.TextRange;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A mistake in a statement whose variables are replaced.
 *
 * @param pattern the new text, with {@code %s} for each of {@code kept} if there are any
 * @param kept parts of the old text
 * @param copies the same mistake in the other copies of an expression of {@code GROUP BY}
 */
public record SqlEdit(
    Mistake mistake, TextRange span, String pattern, List<TextRange> kept, List<SqlEdit> copies) {

  /** The mistakes that people could make in a statement. */
  public static List<SqlEdit> allOf(ParsedSql sql) {
    Optional<SqlNode> top = logicOf(sql.root());
    if (top.isEmpty()) {
      return List.of();
    }
    Edits edits = new Edits(sql);
    ExpressionMistakes expressions = new ExpressionMistakes(sql, edits);
    LiteralMistakes literals = new LiteralMistakes(sql, edits);
    ClauseMistakes clauses = new ClauseMistakes(sql, edits);
    Map<SqlNode, SqlNode> firstCopies = GroupKeys.firstCopies(top.get());
    // The rows of VALUES are data, and not logic.
    for (SqlNode node : Expressions.below(top.get(), one -> !Expressions.calls(one, "inline"))) {
      if (sql.isWritten(node)) {
        SqlNode parent = node.parent().orElse(node);
        edits.beginNode(firstCopies.get(node));
        expressions.visit(node, parent);
        clauses.visit(node, parent);
        if (Expressions.isLiteral(node)) {
          literals.visit(node, parent);
        }
      }
    }
    edits.beginNode(null);
    clauses.visitKeywords();
    return edits.all();
  }

  /** The part of a statement that can hold a mistake, if there is one. */
  static Optional<SqlNode> logicOf(SqlNode root) {
    return switch (root.kind()) {
      case "TOK_QUERY", "TOK_MERGE", "TOK_UPDATE_TABLE", "TOK_DELETE_FROM" -> Optional.of(root);
      case "TOK_CREATETABLE", "TOK_CREATEVIEW", "TOK_ALTERVIEW", "TOK_CREATE_MATERIALIZED_VIEW" ->
          root.find("TOK_QUERY").stream().findFirst();
      case "TOK_CREATEMACRO" -> Optional.of(root.child(root.children().size() - 1));
      default -> Optional.empty();
    };
  }

  /** The statement for Hive, with these edits and their copies in it. */
  public static String apply(List<SqlEdit> edits, ParsedSql sql) {
    StringBuilder text = new StringBuilder(sql.sql());
    edits.stream()
        .flatMap(edit -> Stream.concat(Stream.of(edit), edit.copies.stream()))
        .sorted(comparingInt(edit -> -edit.span.start()))
        .forEach(
            edit ->
                text.replace(
                    edit.span.start(), edit.span.end(), edit.fill(part -> part.of(sql.sql()))));
    return text.toString();
  }

  /** Nothing if it is not written in a file. */
  Optional<Mutant> asMutant(ParsedSql sql) {
    String written = fill(sql::asWritten);
    return Mutant.Start.of(sql.written())
        .flatMap(
            start ->
                ScriptFiles.fileOf(sql.scriptOf(span))
                    .map(file -> new Mutant(file, sql.inScript(span), mistake, written, start)));
  }

  private String fill(Function<TextRange, String> text) {
    return kept.isEmpty() ? pattern : pattern.formatted(kept.stream().map(text).toArray());
  }
}
