package dev.skep.coverage.mutation;

import static java.util.Objects.requireNonNull;

import dev.skep.internal.sql.SqlNode;
import dev.skep.internal.sql.SqlNode.Word;
import dev.skep.sql.internal.query.Expressions;
import dev.skep.sql.internal.query.ParsedSql;
import dev.skep.sql.internal.text.TextRange;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the joins, unions, sorts, windows and targets in a statement that could be wrong. */
final class ClauseMistakes {

  private static final Map<String, List<String>> JOINS =
      Map.of(
          "TOK_JOIN", List.of("LEFT JOIN"),
          "TOK_LEFTOUTERJOIN", List.of("JOIN"),
          "TOK_RIGHTOUTERJOIN", List.of("JOIN"),
          "TOK_FULLOUTERJOIN", List.of("LEFT JOIN", "RIGHT JOIN"),
          "TOK_LEFTSEMIJOIN", List.of("JOIN"));

  private final ParsedSql sql;
  private final Edits edits;

  ClauseMistakes(ParsedSql sql, Edits edits) {
    this.sql = sql;
    this.edits = edits;
  }

  void visit(SqlNode node, SqlNode parent) {
    switch (node.kind()) {
      case "TOK_TABSORTCOLNAMEASC", "TOK_TABSORTCOLNAMEDESC" -> sort(node, parent);
      case "TOK_WINDOWRANGE", "TOK_WINDOWVALUES" ->
          edits.replace(Mistake.WINDOW, sql.span(node), "");
      case "TOK_DISTRIBUTEBY" -> partition(node, parent);
      case "TOK_DESTINATION", "TOK_INSERT_INTO" -> destination(node);
      default -> {
        if (JOINS.containsKey(node.kind()) && node.children().size() == 3) {
          join(node);
        }
      }
    }
  }

  /** The tree does not tell where these keywords stand, so they are found among the words. */
  void visitKeywords() {
    List<Word> words = sql.words(new TextRange(0, sql.sql().length()));
    List<String> texts = words.stream().map(Edits::lower).toList();
    for (int i = 0; i + 2 < words.size(); i++) {
      String next = texts.get(i + 1);
      if (texts.get(i).equals("union")) {
        boolean hasTwoWords = next.equals("all") || next.equals("distinct");
        TextRange span = Edits.spanOf(words.subList(i, i + (hasTwoWords ? 2 : 1)));
        edits.replace(Mistake.UNION, span, next.equals("all") ? "UNION" : "UNION ALL");
      } else if (texts.subList(i, i + 3).equals(List.of("lateral", "view", "outer"))) {
        edits.replace(Mistake.JOIN, Edits.spanOf(words.subList(i + 2, i + 3)), "");
      } else if (sql.root().is("TOK_MERGE")
          && texts.get(i).equals("matched")
          && next.equals("then")) {
        // A MERGE on one key, with no conditions, would have no other mutant that Hive compiles.
        TextRange matched = Edits.spanOf(words.subList(i, i + 1));
        edits.keep(Mistake.CONDITION, matched, "%s AND FALSE", matched);
      }
    }
  }

  private void join(SqlNode node) {
    List<Word> words = sql.wordsBetween(node.child(0), node.child(1));
    for (String other : requireNonNull(JOINS.get(node.kind()))) {
      edits.replace(Mistake.JOIN, Edits.spanOf(words), other);
    }
    if (node.child(2).is("TOK_TABCOLNAME")) {
      dropEach(Mistake.CONDITION, node.child(2).children());
    }
  }

  /** An order matters only to a window, to a limit, and to the reader of a result. */
  private void sort(SqlNode key, SqlNode clause) {
    SqlNode owner = clause.parent().orElseThrow();
    boolean isResult =
        clause.is("TOK_ORDERBY")
            && owner.parent().equals(Optional.of(sql.root()))
            && owner.child(0).find("TOK_TAB").isEmpty();
    if (owner.is("TOK_INSERT") && !owner.hasChild("TOK_LIMIT") && !isResult) {
      return;
    }
    TextRange sorted = sql.bracketed(key.child(0).child(0));
    List<Word> after =
        sql.words(new TextRange(sorted.end(), Math.max(sorted.end(), sql.span(key).end())));
    if (!after.isEmpty() && Edits.lower(after.get(0)).matches("asc|desc")) {
      edits.replace(
          Mistake.SORT,
          Edits.spanOf(after.subList(0, 1)),
          key.is("TOK_TABSORTCOLNAMEASC") ? "DESC" : "ASC");
    } else {
      edits.keep(Mistake.SORT, sorted, "%s DESC", sorted);
    }
  }

  private void partition(SqlNode clause, SqlNode parent) {
    if (parent.is("TOK_PARTITIONINGSPEC") && !Expressions.isConstant(clause)) {
      if (clause.children().size() == 1) {
        edits.replace(Mistake.WINDOW, sql.span(clause), "");
      }
      dropEach(Mistake.WINDOW, clause.children());
    }
  }

  /** Drops each item of a list of several, with one of its commas. */
  private void dropEach(Mistake mistake, List<SqlNode> items) {
    for (int i = 0; i < items.size() && items.size() > 1; i++) {
      TextRange item = sql.bracketed(items.get(i));
      edits.replace(
          mistake,
          i == 0
              ? new TextRange(item.start(), sql.bracketed(items.get(1)).start())
              : new TextRange(sql.bracketed(items.get(i - 1)).end(), item.end()),
          "");
    }
  }

  private void destination(SqlNode node) {
    if (!node.hasChild("TOK_TAB") || node.children().size() > 1) {
      return;
    }
    List<Word> words =
        sql.words(new TextRange(sql.span(node).start(), sql.span(node.child(0)).start()));
    if (node.is("TOK_DESTINATION")) {
      edits.replace(Mistake.OVERWRITE, Edits.spanOf(words.subList(1, 2)), "INTO");
    } else {
      edits.replace(
          Mistake.OVERWRITE, Edits.spanOf(words.subList(1, words.size())), "OVERWRITE TABLE");
    }
  }
}
