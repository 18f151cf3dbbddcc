package dev.skep.yaml.internal.run;

import com.klarna.hiverunner.HiveShell;
import dev.skep.script.Script;
import dev.skep.script.ScriptException;
import dev.skep.script.Statement;
import dev.skep.table.Table;
import dev.skep.table.internal.read.SourceLine;
import dev.skep.yaml.internal.sql.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Finds the tables, and runs the queries, that a test file names. */
record Tables(HiveShell shell) {
  /** Each setting under which Hive refuses to read a whole table, and the one that allows it. */
  private static final Map<String, String> STRICT_CHECKS =
      Map.of(
          "hive.mapred.mode=strict", "hive.mapred.mode=nonstrict",
          "hive.strict.checks.no.partition.filter=true",
              "hive.strict.checks.no.partition.filter=false");

  /** Reads a name, which may hold variables, as a statement at this point would. */
  TableName name(String written, SourceLine place) {
    try {
      return TableName.parse(
          shell.expandVariableSubstitutes(written),
          () -> String.valueOf(shell.query("SELECT current_database()").rows().get(0).get(0)));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(place + ": " + e.getMessage(), e);
    }
  }

  Table content(String written, SourceLine place) {
    String query = "SELECT * FROM " + name(written, place).toSql();
    List<String> strict = STRICT_CHECKS.keySet().stream().filter(this::isSet).toList();
    strict.forEach(setting -> shell.execute("SET " + STRICT_CHECKS.get(setting)));
    try {
      return query(Script.of(place.source(), query).startingAt((int) place.line()));
    } finally {
      strict.forEach(setting -> shell.execute("SET " + setting));
    }
  }

  private boolean isSet(String setting) {
    String key = setting.substring(0, setting.indexOf('='));
    return shell.executeQuery("SET " + key).stream().anyMatch(setting::equalsIgnoreCase);
  }

  Table query(Script query) {
    List<Statement> statements = new ArrayList<>();
    shell.forEachStatement(query, statements::add);
    if (statements.size() != 1) {
      throw new IllegalArgumentException(
          "%s:%s: a 'query' is one statement, and this has %s"
              .formatted(query.name(), query.firstLine(), statements.size()));
    }
    Table result = shell.query(statements.get(0));
    if (result.columns().isEmpty()) {
      throw new ScriptException(statements.get(0), "this is not a query, so it has no rows");
    }
    return result;
  }
}
