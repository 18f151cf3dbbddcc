package dev.skep.internal.cluster;

import dev.skep.internal.sandbox.StatementException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.antlr.runtime.CommonToken;
import org.antlr.runtime.tree.Tree;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.BaseSemanticAnalyzer;
import org.apache.hadoop.hive.ql.parse.ParseDriver;
import org.apache.hadoop.hive.ql.parse.ParseException;

/** A statement as Hive's parser reads it, in which names can be replaced. */
final class Parsed {

  /** A node with its parent, which Hive's own nodes do not always know. */
  record Node(Tree tree, Tree parent) {}

  private record Replacement(int end, String text) {}

  private final String text;
  private final Tree root;
  private final NavigableMap<Integer, Replacement> replacements = new TreeMap<>();

  Parsed(String text, Configuration conf) {
    this.text = text;
    try {
      Tree tree = new ParseDriver().parse(text, conf).getTree();
      this.root = tree.isNil() ? tree.getChild(0) : tree;
    } catch (ParseException e) {
      throw new StatementException("FAILED: ParseException " + e.getMessage(), e);
    }
  }

  Tree root() {
    return root;
  }

  /** All nodes below {@code top}. Generated SQL can nest too deeply for recursion. */
  static List<Node> below(Tree top) {
    List<Node> nodes = new ArrayList<>();
    Deque<Tree> waiting = new ArrayDeque<>(List.of(top));
    while (!waiting.isEmpty()) {
      Tree parent = waiting.remove();
      for (int i = 0; i < parent.getChildCount(); i++) {
        nodes.add(new Node(parent.getChild(i), parent));
        waiting.add(parent.getChild(i));
      }
    }
    return nodes;
  }

  static boolean hasChild(Tree tree, int type) {
    return ((ASTNode) tree).getFirstChildWithType(type) != null;
  }

  static String name(Tree identifier) {
    return identifier.getText().replace("`", "").toLowerCase(Locale.ROOT);
  }

  static String string(Tree literal) {
    return BaseSemanticAnalyzer.unescapeSQLString(literal.getText());
  }

  /** Replaces a name both in the tree and in the text. */
  void replace(Tree identifier, String name) {
    if (name(identifier).equals(name)) {
      return;
    }
    CommonToken token = token(identifier);
    token.setText(name);
    replacements.put(token.getStartIndex(), new Replacement(token.getStopIndex() + 1, name));
  }

  /** The statement from an identifier to its end. */
  String from(Tree identifier) {
    return text.substring(token(identifier).getStartIndex());
  }

  private static CommonToken token(Tree identifier) {
    return (CommonToken) ((ASTNode) identifier).getToken();
  }

  /** The statement with its replacements. */
  String text() {
    StringBuilder result = new StringBuilder();
    int done = 0;
    for (var entry : replacements.entrySet()) {
      result.append(text, done, entry.getKey()).append(entry.getValue().text());
      done = entry.getValue().end();
    }
    return result.append(text, done, text.length()).toString();
  }
}
