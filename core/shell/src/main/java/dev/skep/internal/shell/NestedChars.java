package dev.skep.internal.shell;

import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.sandbox.StatementException;
import dev.skep.internal.sql.HiveStatement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Finds the {@code char} values that a query casts inside an array, map or struct. Hive's optimizer
 * reports such a constant as a padded string, whose padding would then count in a comparison.
 */
final class NestedChars {

  private static final Pattern CHAR = Pattern.compile("(?<=[<,:])char\\(\\d+\\)");

  private NestedChars() {}

  /** Returns the result with the nested types that Hive gives the query before it optimizes it. */
  static Result restore(Result result, Sandbox sandbox) {
    if (result.types().stream().noneMatch(type -> type.contains("<") && type.contains("string"))
        || !(result.statement() instanceof HiveStatement.Sql query)
        || query.root().find("TOK_CHAR").isEmpty()) {
      return result;
    }
    List<String> written = unoptimizedTypes(query, sandbox);
    List<String> types = new ArrayList<>(result.types());
    for (int i = 0; i < types.size() && written.size() == types.size(); i++) {
      if (withoutChars(written.get(i)).equals(withoutChars(types.get(i)))) {
        types.set(i, written.get(i));
      }
    }
    return new Result(result.names(), types, result.content()).of(query);
  }

  private static List<String> unoptimizedTypes(HiveStatement.Sql query, Sandbox sandbox) {
    HiveStatement noRows = sandbox.classify("SELECT * FROM (" + query.text() + "\n) t LIMIT 0");
    try {
      return new CheckSettings(sandbox)
          .with(Map.of("hive.cbo.enable", "false"), () -> sandbox.execute(noRows).types());
    } catch (StatementException e) {
      // Some queries need the optimizer. Their strings stay strings, and are compared exactly.
      return List.of();
    }
  }

  private static String withoutChars(String type) {
    return CHAR.matcher(type).replaceAll("string");
  }
}
