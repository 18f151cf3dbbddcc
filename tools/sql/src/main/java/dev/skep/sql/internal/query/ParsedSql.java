package dev.skep.sql.internal.query;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;

import dev.skep.internal.shell.Variables;
import dev.skep.internal.shell.Variables.Replaced;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.sql.SqlNode;
import dev.skep.internal.sql.SqlNode.Word;
import dev.skep.script.Place;
import dev.skep.script.Script;
import dev.skep.script.Statement;
import dev.skep.sql.internal.text.Printing;
import dev.skep.sql.internal.text.TextRange;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A statement's tree, with the text of each node and the way back to the script as it is written.
 * Spans count in the SQL that Hive parsed, in which variables are replaced.
 */
public final class ParsedSql {
  private final Statement written;
  private final HiveStatement.Sql parsed;
  private final List<Replaced> variables;
  private final NavigableMap<Integer, Word> words = new TreeMap<>();
  private final IdentityHashMap<SqlNode, TextRange> extents = new IdentityHashMap<>();
  private final IdentityHashMap<SqlNode, TextRange> spans = new IdentityHashMap<>();
  private @Nullable List<SqlNode> assertions;

  /** Takes the session's replacement of variables, which it uses at once and never again. */
  public ParsedSql(Statement written, HiveStatement.Sql parsed, UnaryOperator<String> substitute) {
    this.written = written;
    this.parsed = parsed;
    this.variables = new Variables(written.text(), substitute).replaced();
  }

  public Statement written() {
    return written;
  }

  public SqlNode root() {
    return parsed.root();
  }

  public String sql() {
    return parsed.sql();
  }

  /** The script in which the statement begins, as its file has it. */
  public Script script() {
    return written.placeOf(0).script();
  }

  /** The conditions of the form {@code assert_true(...) IS NULL}. */
  List<SqlNode> assertions() {
    if (assertions == null) {
      assertions = root().all().stream().filter(Expressions::isAssertion).toList();
    }
    return assertions;
  }

  /** Whether a node stands in the text. The parser makes up others. */
  public boolean isWritten(SqlNode node) {
    index();
    return extents.containsKey(node);
  }

  /** The whole of a node that {@link #isWritten}, without the brackets around it. */
  public TextRange span(SqlNode node) {
    return spans.computeIfAbsent(node, this::findSpan);
  }

  private TextRange findSpan(SqlNode node) {
    index();
    List<Word> inside = words(closeBrackets(requireNonNull(extents.get(node))));
    int depth = 0;
    while (inside.get(depth).text().equals("(")
        && closerOf(inside, depth) == inside.size() - 1 - depth) {
      depth++;
    }
    return new TextRange(inside.get(depth).start(), inside.get(inside.size() - 1 - depth).end());
  }

  public String text(SqlNode node) {
    return span(node).of(sql());
  }

  /** The text of a node, with other text in place of some nodes inside it. */
  public String text(SqlNode node, Map<SqlNode, String> replacements) {
    TextRange whole = span(node);
    StringBuilder text = new StringBuilder();
    int copied = whole.start();
    List<SqlNode> replaced =
        node.all().stream()
            .filter(replacements::containsKey)
            .sorted(comparingInt(one -> span(one).start()))
            .toList();
    for (SqlNode one : replaced) {
      TextRange part = span(one);
      if (part.start() >= copied) {
        text.append(sql(), copied, part.start()).append(replacements.get(one));
        copied = part.end();
      }
    }
    return text.append(sql(), copied, whole.end()).toString();
  }

  /** The tokens that begin in a span. */
  public List<Word> words(TextRange span) {
    index();
    return List.copyOf(words.subMap(span.start(), span.end()).values());
  }

  /** A node's span with the brackets that stand directly around it. */
  public TextRange bracketed(SqlNode node) {
    TextRange span = span(node);
    while (true) {
      Map.Entry<Integer, Word> before = words.lowerEntry(span.start());
      Map.Entry<Integer, Word> after = words.ceilingEntry(span.end());
      if (before == null
          || after == null
          || !before.getValue().text().equals("(")
          || !after.getValue().text().equals(")")) {
        return span;
      }
      span = new TextRange(before.getKey(), after.getValue().end());
    }
  }

  /**
   * Whether a node is a NOT before a condition. That of {@code x NOT IN (...)} is a part of one.
   */
  public boolean isPrefixNot(SqlNode node) {
    return node.is("KW_NOT") && span(node).start() < bracketed(node.child(0)).start();
  }

  /** The tokens between two nodes, apart from brackets. */
  public List<Word> wordsBetween(SqlNode first, SqlNode second) {
    return words(new TextRange(/* start= */ span(first).end(), /* end= */ span(second).start()))
        .stream()
        .filter(word -> !word.text().equals("(") && !word.text().equals(")"))
        .toList();
  }

  /** The whole statement's span in {@link #script}. */
  public TextRange inScript() {
    return inScript(written);
  }

  /** A statement's span in the script that its places point into. */
  public static TextRange inScript(Statement statement) {
    return inScript(statement, new TextRange(0, statement.text().length()));
  }

  /** Where a node begins in its script, or else where the statement does. */
  public Place placeOf(SqlNode node) {
    return written.placeOf(isWritten(node) ? origin(span(node).start()).start() : 0);
  }

  /** The script in which a span begins. A template may take a part of a statement from another. */
  public Script scriptOf(TextRange span) {
    return written.placeOf(origin(span.start()).start()).script();
  }

  /** Where a span is in {@link #scriptOf} it. A part of a value maps to its whole variable. */
  public TextRange inScript(TextRange span) {
    return inScript(
        written, new TextRange(origin(span.start()).start(), origin(span.end() - 1).end()));
  }

  /** All that a template's expression gives has the place of its opening braces. */
  private static TextRange inScript(Statement statement, TextRange span) {
    Place first = statement.placeOf(span.start());
    Place last = statement.placeOf(span.end() - 1);
    String text = first.script().text();
    int end = Math.max(first.offset(), last.script().equals(first.script()) ? last.offset() : 0);
    if (statement.script().isRendered() && text.startsWith("{{", end)) {
      end = Math.max(end, text.indexOf("}}", end) + 1);
    }
    return new TextRange(first.offset(), Math.min(end + 1, text.length()));
  }

  /** A span as its script has it, with its variables. */
  public String asWritten(TextRange span) {
    return inScript(span).of(scriptOf(span).text());
  }

  /** Whether Hive is given the very text that the script has there. */
  public boolean isOwnText(TextRange span) {
    return asWritten(span).equals(span.of(sql()));
  }

  /**
   * Whether a span begins or ends in the value of a variable, so that it has no text of its own.
   */
  public boolean cutsVariable(TextRange span) {
    return isInsideValue(span.start())
        || isInsideValue(span.end())
        || !scriptOf(span).equals(scriptOf(new TextRange(span.end() - 1, span.end())));
  }

  /** A node as a reader of the script knows it: on one line, and not too long. */
  public String label(SqlNode node) {
    TextRange span = span(node);
    String text = cutsVariable(span) ? span.of(sql()) : asWritten(span);
    return Printing.shortened(text, 60);
  }

  private boolean isInsideValue(int index) {
    return index > 0
        && index < sql().length()
        && written
            .placeOf(origin(index - 1).start())
            .equals(written.placeOf(origin(index).start()));
  }

  /** The characters of the written statement that became the one at {@code index}. */
  private TextRange origin(int index) {
    int growth = 0;
    for (Replaced variable : variables) {
      if (index < variable.start() + growth) {
        break;
      }
      if (index < variable.start() + growth + variable.length()) {
        return new TextRange(variable.start(), variable.end());
      }
      growth += variable.length() - (variable.end() - variable.start());
    }
    return new TextRange(index - growth, index - growth + 1);
  }

  /** The parser gives some nodes only their operator's place, so each takes in its children. */
  private void index() {
    if (!words.isEmpty()) {
      return;
    }
    root().statementWords().forEach(word -> words.put(word.start(), word));
    List<SqlNode> nodes = root().all();
    for (int i = nodes.size() - 1; i >= 0; i--) {
      SqlNode node = nodes.get(i);
      if (node.start() >= 0 && node.end() > node.start()) {
        extents.merge(node, new TextRange(node.start(), node.end()), TextRange::with);
      }
      TextRange extent = extents.get(node);
      if (extent != null) {
        node.parent().ifPresent(parent -> extents.merge(parent, extent, TextRange::with));
      }
    }
  }

  /** Widens a span until each of its brackets has its partner. */
  private TextRange closeBrackets(TextRange span) {
    int depth = 0;
    int lowest = 0;
    for (Word word : words.subMap(span.start(), span.end()).values()) {
      depth += nesting(word);
      lowest = Math.min(lowest, depth);
    }
    int start = span.start();
    Iterator<Word> before = words.headMap(start, false).descendingMap().values().iterator();
    for (int missing = -lowest; missing > 0; ) {
      Word word = before.next();
      missing -= nesting(word);
      start = word.start();
    }
    int end = span.end();
    Iterator<Word> after = words.tailMap(end, true).values().iterator();
    for (int open = depth - lowest; open > 0; ) {
      Word word = after.next();
      open += nesting(word);
      end = word.end();
    }
    return new TextRange(start, end);
  }

  private static int closerOf(List<Word> words, int opener) {
    int index = opener;
    for (int depth = 1; depth > 0; ) {
      depth += nesting(words.get(++index));
    }
    return index;
  }

  private static int nesting(Word word) {
    return switch (word.text()) {
      case "(", "[" -> 1;
      case ")", "]" -> -1;
      default -> 0;
    };
  }
}
