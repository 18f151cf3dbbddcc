package dev.skep.internal.schema;

import dev.skep.script.Statement;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A statement of a DDL script, with the state that the statements before it in that script set up.
 *
 * @param file the number of its script
 * @param use the last {@code USE} before it, or null if there is none
 * @param settings the last {@code SET} before it of each setting
 * @param databases the databases that it runs in, or creates something in
 * @param words the names in it, of columns among others
 */
record SchemaStatement(
    Statement statement,
    int file,
    @Nullable Statement use,
    Map<String, Statement> settings,
    ObjectNames names,
    List<ObjectNames.Name> databases,
    Set<String> words,
    Role role) {

  boolean defines() {
    return role == Role.VIEW || role == Role.DEFINITION;
  }

  /** The kinds of statement that {@link SchemaOrder} treats differently. */
  enum Role {
    /** CREATE VIEW, which leaves the reading of rows to those that use the view. */
    VIEW,
    /** Any other CREATE or ALTER, whose words may be new columns. */
    DEFINITION,
    /** A command such as {@code dfs}. It may change anything, so its script waits for it. */
    COMMAND,
    OTHER
  }
}
