package dev.skep.yaml.internal.sql;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.antlr.runtime.CommonToken;
import org.antlr.runtime.TokenStream;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.BaseSemanticAnalyzer;
import org.apache.hadoop.hive.ql.parse.HiveParser;
import org.apache.hadoop.hive.ql.parse.ParseDriver;
import org.apache.hadoop.hive.ql.parse.ParseException;
import org.apache.hadoop.hive.ql.parse.ParseResult;

/** One statement, as Hive parses it. Parse only once a shell has started, and with it Hive. */
public final class Syntax {
  private final String sql;
  private final ASTNode root;
  private final TokenStream tokens;

  private Syntax(String sql, ParseResult parsed) {
    this.sql = sql;
    // The parser's own root holds the statement and the end of the text.
    this.root = child(parsed.getTree(), 0);
    this.tokens = parsed.getTokenRewriteStream();
  }

  /** Returns nothing for a command, or for SQL that Hive will refuse with a better message. */
  public static Optional<Syntax> of(String sql) {
    try {
      return Optional.of(new Syntax(sql, new ParseDriver().parse(sql)));
    } catch (ParseException e) {
      return Optional.empty();
    }
  }

  /** The names that the statement defines under WITH, in lower case. */
  public List<String> cteNames() {
    return ctes().stream().map(Syntax::cteName).toList();
  }

  /** A query for all of one CTE, in which the WITH clause keeps its place, for carets. */
  public String queryOfCte(String name) {
    ASTNode cte = ctes().get(cteNames().indexOf(name));
    ASTNode with = (ASTNode) cte.getParent();
    int start = ((CommonToken) tokens.get(with.getTokenStartIndex())).getStartIndex();
    int end = ((CommonToken) tokens.get(with.getTokenStopIndex())).getStopIndex() + 1;
    return " ".repeat(start)
        + sql.substring(start, end)
        + " SELECT * FROM "
        + TableName.quote(name);
  }

  ASTNode root() {
    return root;
  }

  private List<ASTNode> ctes() {
    return find(root, HiveParser.TOK_CTE).stream()
        .flatMap(with -> children(with).stream())
        .toList();
  }

  private static String cteName(ASTNode cte) {
    return identifier(child(cte, 1));
  }

  /** The nodes of a type at or below {@code top}, from left to right. */
  static List<ASTNode> find(ASTNode top, int type) {
    List<ASTNode> found = new ArrayList<>();
    Deque<ASTNode> pending = new ArrayDeque<>(List.of(top));
    while (!pending.isEmpty()) {
      ASTNode node = pending.pop();
      if (node.getType() == type) {
        found.add(node);
      }
      for (int i = node.getChildCount() - 1; i >= 0; i--) {
        pending.push(child(node, i));
      }
    }
    return found;
  }

  static List<ASTNode> children(ASTNode node) {
    return node.getChildCount() == 0
        ? List.of()
        : node.getChildren().stream().map(ASTNode.class::cast).toList();
  }

  static ASTNode child(ASTNode node, int index) {
    return (ASTNode) node.getChild(index);
  }

  static String identifier(ASTNode node) {
    return BaseSemanticAnalyzer.unescapeIdentifier(node.getText()).toLowerCase(Locale.ROOT);
  }
}
