package dev.skep.internal.shell;

import static java.util.stream.Collectors.joining;

import dev.skep.internal.sandbox.StatementException;
import dev.skep.internal.sql.HiveStatement.Sql;
import dev.skep.internal.sql.SqlNode;
import java.util.List;
import java.util.Locale;

/** Rewrites the definition of a mocked table. Only what says where and how rows are kept goes. */
public final class PlainStorage {

  /** ORC can hold any text, line breaks too, and it suits transactional tables. */
  static final String FORMAT = "STORED AS ORC";

  private static final String[] CLAUSES = {
    "TOK_TABLEROWFORMAT",
    "TOK_TABLESERIALIZER",
    "TOK_STORAGEHANDLER",
    "TOK_TABLEFILEFORMAT",
    "TOK_FILEFORMAT_GENERIC",
    "TOK_TABLELOCATION",
    "TOK_TABLEPROPERTIES"
  };

  /** The properties that decide which statements a table allows. */
  private static final List<String> KEPT =
      List.of("transactional", "transactional_properties", "external.table.purge", "immutable");

  private PlainStorage() {}

  /** A {@code CREATE TABLE} with plain storage in place of its own. */
  public static String of(Sql create) {
    SqlNode root = create.root();
    boolean copies =
        root.child("TOK_LIKETABLE").filter(like -> !like.children().isEmpty()).isPresent();
    if (!root.hasChild("TOK_TABCOLLIST") && !root.hasChild("TOK_QUERY") && !copies) {
      throw new StatementException(
          "This table cannot be mocked, because only its SerDe knows its columns. Create it in the test's setup, with its columns.",
          null);
    }
    // The grammar has these clauses one after the other.
    List<SqlNode> clauses = root.children().stream().filter(node -> node.is(CLAUSES)).toList();
    StringBuilder sql = new StringBuilder(create.sql());
    if (!clauses.isEmpty()) {
      int start = clauses.stream().mapToInt(SqlNode::start).min().orElseThrow();
      int end = clauses.stream().mapToInt(SqlNode::end).max().orElseThrow();
      // With the line breaks kept, an error in a query that follows has the right line.
      sql.replace(
          start,
          end,
          " "
              + FORMAT
              + keptProperties(create)
              + sql.substring(start, end).replaceAll("[^\n]", ""));
    } else if (!root.hasChild("TOK_QUERY")) {
      sql.append('\n').append(FORMAT);
    }
    // Iceberg derives these partitions from the columns, and no query names them.
    root.child("TOK_TABLEPARTCOLSBYSPEC").ifPresent(spec -> sql.delete(spec.start(), spec.end()));
    return sql.toString();
  }

  /** Whether an {@code ALTER TABLE} would bring back another way of reading the files. */
  static boolean isChangedBy(Sql alter) {
    return alter.root().children().stream()
        .anyMatch(
            action ->
                action.kind().matches("TOK_ALTER(TABLE|PARTITION)_(SERIALIZER|FILEFORMAT)")
                    || action.find("TOK_TABLEPROPERTY").stream()
                        .anyMatch(property -> key(property).startsWith("skip.")));
  }

  private static String keptProperties(Sql create) {
    String kept =
        create.root().child("TOK_TABLEPROPERTIES").stream()
            .flatMap(properties -> properties.find("TOK_TABLEPROPERTY").stream())
            .filter(property -> KEPT.contains(key(property)))
            .map(property -> property.child(0).token() + "=" + property.child(1).token())
            .collect(joining(", "));
    return kept.isEmpty() ? " " : " TBLPROPERTIES (" + kept + ") ";
  }

  private static String key(SqlNode property) {
    return property.child(0).string().toLowerCase(Locale.ROOT);
  }
}
