package dev.skep.internal.sql;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement, as HiveServer2 will understand it. {@link Classifier} makes these. */
public sealed interface HiveStatement {

  /** The statement as it was given, with no closing semicolon and its variables still in it. */
  String text();

  /**
   * SQL that Hive's parser accepts.
   *
   * @param sql the text with its variables replaced, in which the tree's positions count
   */
  record Sql(String text, String sql, SqlNode root) implements HiveStatement {

    /** Whether it is a query whose outermost level has {@code ORDER BY}. */
    public boolean hasOrderBy() {
      return root.children().stream()
          .anyMatch(child -> child.is("TOK_INSERT") && child.hasChild("TOK_ORDERBY"));
    }
  }

  /**
   * Text that is no command and that Hive's parser refuses.
   *
   * @param sql the text with its variables replaced
   */
  record Unparsed(String text, String sql, String reason) implements HiveStatement {
    /** Whether the parser came past the first word. */
    public boolean beginsAsSql() {
      return !reason.startsWith("line 1:0 ");
    }
  }

  /** What Hive runs without compiling it. */
  sealed interface Command extends HiveStatement {

    /** Whether it is there to print something, and not only to change the session. */
    default boolean printsRows() {
      return this instanceof Dfs
          || (this instanceof SetValue set && set.value() == null)
          || (this instanceof Resources resources && resources.verb().equals("list"));
    }
  }

  /**
   * {@code SET}.
   *
   * @param name with any prefix, such as {@code hivevar:}
   * @param value with its variables replaced, or null if the command only shows a value
   */
  record SetValue(String text, String name, @Nullable String value) implements Command {

    /** The name without {@code hiveconf:}, which changes nothing. */
    public String key() {
      return name.replaceFirst("^hiveconf:", "");
    }
  }

  /**
   * {@code RESET}.
   *
   * @param keys empty for all that the session has changed
   * @param toDefaults whether it has {@code -d}, and so goes back to Hive's built-in values
   */
  record Reset(String text, List<String> keys, boolean toDefaults) implements Command {}

  /**
   * {@code ADD}, {@code DELETE} or {@code LIST}.
   *
   * @param verb in lower case
   * @param type in lower case and singular: {@code jar}, {@code file} or {@code archive}, if valid
   * @param locations with their variables replaced
   */
  record Resources(String text, String verb, String type, List<String> locations)
      implements Command {}

  /**
   * {@code dfs}.
   *
   * @param arguments all that follows that word, with its variables replaced and its quotes kept
   */
  record Dfs(String text, String arguments) implements Command {}

  /**
   * Any other command, such as {@code RELOAD} or {@code COMPILE}.
   *
   * @param name in upper case
   */
  record OtherCommand(String text, String name) implements Command {}
}
