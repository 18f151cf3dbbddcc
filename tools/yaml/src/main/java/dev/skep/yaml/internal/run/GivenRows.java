package dev.skep.yaml.internal.run;

import com.klarna.hiverunner.data.InsertIntoTable;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.sql.TableName;
import dev.skep.yaml.internal.format.YamlTest.Given;
import java.util.ArrayList;
import java.util.List;

/** Writes a test's rows, each as soon as its table exists: a script may create its own input. */
final class GivenRows {

  private record Waiting(Given given, String reason) {}

  private final Tables tables;
  private final List<Waiting> waiting = new ArrayList<>();

  GivenRows(Tables tables) {
    this.tables = tables;
  }

  /** Writes the rows of the tables that a statement has just made. */
  void retryAfter(HiveStatement statement) {
    if (waiting.isEmpty() || !makesTable(statement)) {
      return;
    }
    List<Waiting> earlier = List.copyOf(waiting);
    waiting.clear();
    earlier.forEach(one -> write(one.given()));
  }

  /** Fails if the table of some rows was never created. The message ends with {@code more}. */
  void requireWritten(String more) {
    if (!waiting.isEmpty()) {
      Waiting first = waiting.get(0);
      throw new IllegalArgumentException(first.given().place() + ": " + first.reason() + more);
    }
  }

  private static boolean makesTable(HiveStatement statement) {
    return statement instanceof HiveStatement.Sql sql
        && !sql.root().find("TOK_CREATETABLE", "TOK_IMPORT", "TOK_ALTERTABLE_RENAME").isEmpty();
  }

  /** Writes the rows now if their table exists, and else keeps them until it does. */
  void write(Given given) {
    TableName name = tables.name(given.table(), given.place());
    InsertIntoTable insert;
    try {
      insert = tables.shell().insertInto(name.database(), name.table());
    } catch (IllegalArgumentException e) {
      waiting.add(new Waiting(given, String.valueOf(e.getMessage())));
      return;
    }
    insert.addRows(given.rows().with(tables.session()::resolveInData)).commit();
  }
}
