package dev.skep.internal.sql;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.antlr.runtime.CommonToken;
import org.antlr.runtime.TokenStream;
import org.antlr.runtime.tree.CommonTree;
import org.apache.hadoop.hive.ql.parse.BaseSemanticAnalyzer;
import org.apache.hadoop.hive.ql.parse.HiveParser;
import org.jspecify.annotations.Nullable;

/**
 * A node of the tree that Hive's parser makes of a statement.
 *
 * <p>Its kind is a name from Hive's grammar, such as {@code TOK_TABNAME}, {@code KW_AND} or {@code
 * Identifier}. {@link HiveParser}'s numbers for them differ between versions, and the Java compiler
 * would copy those of one version into Skep's classes.
 */
public final class SqlNode {
  private static final Map<Integer, String> KINDS = kinds();

  /** A token of the statement, such as a keyword, a name or a bracket, and where it stands. */
  public record Word(String text, int start, int end) {}

  private final CommonTree tree;
  private final TokenStream tokens;
  private final @Nullable SqlNode parent;
  private final List<SqlNode> children = new ArrayList<>();

  private SqlNode(CommonTree tree, TokenStream tokens, @Nullable SqlNode parent) {
    this.tree = tree;
    this.tokens = tokens;
    this.parent = parent;
  }

  /** Hive 4's own array of names is out of step with its numbers, so its constants are read. */
  private static Map<Integer, String> kinds() {
    Map<Integer, String> kinds = new HashMap<>();
    for (Field constant : HiveParser.class.getDeclaredFields()) {
      if (constant.getType() == int.class && Modifier.isPublic(constant.getModifiers())) {
        try {
          kinds.put(constant.getInt(null), constant.getName());
        } catch (IllegalAccessException e) {
          throw new LinkageError("Cannot read " + constant, e);
        }
      }
    }
    return kinds;
  }

  /** Returns the statement in a parser's result, whose own root also holds the end of the text. */
  public static SqlNode of(CommonTree parsed, TokenStream tokens) {
    SqlNode root =
        new SqlNode(parsed.isNil() ? (CommonTree) parsed.getChild(0) : parsed, tokens, null);
    // Generated SQL can nest too deeply for recursion.
    Deque<SqlNode> waiting = new ArrayDeque<>(List.of(root));
    while (!waiting.isEmpty()) {
      SqlNode node = waiting.pop();
      for (int i = 0; i < node.tree.getChildCount(); i++) {
        node.children.add(new SqlNode((CommonTree) node.tree.getChild(i), tokens, node));
      }
      waiting.addAll(node.children);
    }
    return root;
  }

  public String kind() {
    return KINDS.getOrDefault(tree.getType(), "");
  }

  /** Whether this node is of one of the kinds. */
  public boolean is(String... kinds) {
    return List.of(kinds).contains(kind());
  }

  public Optional<SqlNode> parent() {
    return Optional.ofNullable(parent);
  }

  public List<SqlNode> children() {
    return Collections.unmodifiableList(children);
  }

  public SqlNode child(int index) {
    return children.get(index);
  }

  /** The first child of a kind. */
  public Optional<SqlNode> child(String kind) {
    return children.stream().filter(child -> child.is(kind)).findFirst();
  }

  public boolean hasChild(String kind) {
    return child(kind).isPresent();
  }

  /** This node and all below it, each before its children, from left to right. */
  public List<SqlNode> all() {
    List<SqlNode> nodes = new ArrayList<>();
    Deque<SqlNode> waiting = new ArrayDeque<>(List.of(this));
    while (!waiting.isEmpty()) {
      SqlNode node = waiting.pop();
      nodes.add(node);
      for (int i = node.children.size() - 1; i >= 0; i--) {
        waiting.push(node.children.get(i));
      }
    }
    return nodes;
  }

  /** The nodes of these kinds among {@link #all}. */
  public List<SqlNode> find(String... kinds) {
    return all().stream().filter(node -> node.is(kinds)).toList();
  }

  /** The text of this node's own token, without its children. */
  public String token() {
    return tree.getText();
  }

  /** The tokens of the whole statement. The tree leaves out brackets and many keywords. */
  public List<Word> statementWords() {
    List<Word> words = new ArrayList<>();
    for (int i = 0; i < tokens.size(); i++) {
      CommonToken token = (CommonToken) tokens.get(i);
      if (token.getChannel() == CommonToken.DEFAULT_CHANNEL && token.getType() != CommonToken.EOF) {
        words.add(new Word(token.getText(), token.getStartIndex(), token.getStopIndex() + 1));
      }
    }
    return words;
  }

  /** An identifier as Hive stores it: without its quotes, and in lower case. */
  public String name() {
    return BaseSemanticAnalyzer.unescapeIdentifier(token()).toLowerCase(Locale.ROOT);
  }

  /** The value of a string literal. */
  public String string() {
    return BaseSemanticAnalyzer.unescapeSQLString(token());
  }

  /**
   * Where the text that this node was made from begins in the statement, or -1 for a node that the
   * parser made up. For a name or a literal that is its token.
   */
  public int start() {
    return ownToken().map(CommonToken::getStartIndex).orElseGet(() -> edge(true));
  }

  /** The index after the last character of that text, or -1. */
  public int end() {
    return ownToken().map(token -> token.getStopIndex() + 1).orElseGet(() -> edge(false));
  }

  /** The token of a leaf. It is more exact than the leaf's range, which may include brackets. */
  private Optional<CommonToken> ownToken() {
    return children.isEmpty()
            && tree.getToken() instanceof CommonToken token
            && token.getInputStream() != null
        ? Optional.of(token)
        : Optional.empty();
  }

  private int edge(boolean first) {
    int from = tree.getTokenStartIndex();
    int to = tree.getTokenStopIndex();
    if (from < 0 || to < from) {
      return -1;
    }
    return first
        ? ((CommonToken) tokens.get(from)).getStartIndex()
        : ((CommonToken) tokens.get(to)).getStopIndex() + 1;
  }

  @Override
  public String toString() {
    return tree.toStringTree();
  }
}
