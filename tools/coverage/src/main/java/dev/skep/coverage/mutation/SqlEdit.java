package dev.skep.coverage.mutation;

import dev.skep.internal.sql.SqlNode;
import dev.skep.sql.internal.query.Expressions;
import dev.skep.sql.internal.query.ParsedSql;
import dev.skep.sql.internal.query.ScriptFiles;
import dev.skep.sql.internal.text.TextRange;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * A mistake in a statement whose variables are replaced.
 *
 * @param pattern the new text, with {@code %s} for each of {@code kept} if there are any
 * @param kept parts of the old text
 */
public record SqlEdit(Mistake mistake, TextRange span, String pattern, List<TextRange> kept) {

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
    // The rows of VALUES are data, and not logic.
    for (SqlNode node : Expressions.below(top.get(), one -> !Expressions.calls(one, "inline"))) {
      if (sql.isWritten(node)) {
        SqlNode parent = node.parent().orElse(node);
        expressions.visit(node, parent);
        clauses.visit(node, parent);
        if (Expressions.isLiteral(node)) {
          literals.visit(node, parent);
        }
      }
    }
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

  /** The new text, for Hive. */
  public String replacement(ParsedSql sql) {
    return fill(part -> part.of(sql.sql()));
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
