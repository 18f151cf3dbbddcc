package dev.skep.internal.schema;

import static java.util.stream.Collectors.toSet;

import dev.skep.internal.sql.SqlNode;
import dev.skep.internal.sql.TableName;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * The databases, tables and functions that a statement names. A view counts as a table, and a macro
 * as a function.
 *
 * @param changes what it alters or fills, and which must therefore exist
 * @param reads what else must exist, such as the database of a new table
 */
public record ObjectNames(Set<Name> creates, Set<Name> changes, Set<Name> drops, Set<Name> reads) {

  /** Each kind has names of its own. */
  public enum Kind {
    DATABASE,
    TABLE,
    FUNCTION
  }

  /** A name in lower case. That of a table has its database, and that of a function does not. */
  public record Name(Kind kind, String text) {}

  /** The names of a statement that has none. */
  public static ObjectNames none() {
    return new ObjectNames(
        new LinkedHashSet<>(), new LinkedHashSet<>(), new LinkedHashSet<>(), new LinkedHashSet<>());
  }

  public static ObjectNames of(SqlNode statement, String currentDatabase) {
    ObjectNames names = none();
    String kind = statement.kind();
    Set<Name> subjects =
        kind.startsWith("TOK_CREATE")
            ? names.creates
            : kind.startsWith("TOK_DROP") ? names.drops : names.changes;
    if (kind.matches("TOK_(CREATE|DROP|ALTER)DATABASE.*")) {
      subjects.add(new Name(Kind.DATABASE, statement.child(0).name()));
    } else if (kind.matches("TOK_(CREATE|DROP)(FUNCTION|MACRO)")) {
      subjects.add(names.function(statement.child(0)));
    }
    Set<String> ctes =
        statement.find("TOK_CTE").stream()
            .flatMap(with -> with.children().stream())
            .map(cte -> cte.child(1).name())
            .collect(toSet());
    for (SqlNode node : statement.all()) {
      if (node.is("TOK_FUNCTION", "TOK_FUNCTIONDI", "TOK_FUNCTIONSTAR")) {
        names.reads.add(names.function(node.child(0)));
      } else if (node.is("TOK_TABNAME") && !isAlias(node, ctes)) {
        names.addTable(node, statement, subjects, currentDatabase);
      }
    }
    return names;
  }

  private static boolean isAlias(SqlNode name, Set<String> ctes) {
    SqlNode parent = name.parent().orElseThrow();
    return parent.is("TOK_ALLCOLREF")
        || (parent.is("TOK_TABREF")
            && name.children().size() == 1
            && ctes.contains(name.child(0).name()));
  }

  private void addTable(SqlNode node, SqlNode statement, Set<Name> subjects, String current) {
    TableName name = TableName.of(node, current);
    // A third part, as in db.t.history, names something that belongs to the table.
    Name table = new Name(Kind.TABLE, name.database() + "." + name.table().split("\\.", -1)[0]);
    reads.add(new Name(Kind.DATABASE, name.database()));
    SqlNode parent = node.parent().orElseThrow();
    if (parent.is("TOK_ALTERTABLE_RENAME", "TOK_ALTERVIEW_RENAME")) {
      drops.addAll(changes);
      creates.add(table);
    } else if (parent.is("TOK_TAB") || isSubject(node, statement)) {
      subjects.add(table);
    } else {
      reads.add(table);
    }
  }

  private static boolean isSubject(SqlNode name, SqlNode statement) {
    return statement.kind().matches("TOK_(CREATE|DROP|ALTER|MSCK|TRUNCATE|MERGE|UPDATE|DELETE).*")
        && statement.find("TOK_TABNAME").get(0).equals(name);
  }

  private Name function(SqlNode node) {
    String name = node.name().replace("`", "");
    int dot = name.lastIndexOf('.');
    if (dot > 0) {
      reads.add(new Name(Kind.DATABASE, name.substring(0, dot)));
    }
    return new Name(Kind.FUNCTION, name.substring(dot + 1));
  }
}
