package dev.skep.internal.shell;

import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.sandbox.StatementException;
import dev.skep.table.internal.Names;
import dev.skep.table.internal.SqlNames;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A name that Hive did not find.
 *
 * @param qualifier the database that the reason names with a table, or empty
 */
public record UnknownName(Kind kind, String qualifier, String name) {

  /** What was looked for, and Hive's ways to say that it is missing. */
  public enum Kind {
    COLUMN("Invalid (?:table alias or )?column reference|Target column"),
    TABLE("Table not found"),
    DATABASE("Database does not exist:"),
    FUNCTION("Invalid function");

    private final Pattern reason;

    Kind(String words) {
      this.reason = Pattern.compile("(?:" + words + ") (?:['\"]([^'\"]+)['\"]|([\\w.]+)(?:$|\\n))");
    }
  }

  private static final Pattern POSSIBLE = Pattern.compile("possible column names are: (.*)\\)");
  private static final Pattern TABLE_NAME =
      Pattern.compile("(?i)\\b(?:from|join|into|update|table|using)\\s+(?=([\\w.`]+))");

  /** Bounds the look-ups that one message may cost. */
  private static final int MAX_LOOKUPS = 20;

  public static Optional<UnknownName> in(String reason) {
    for (Kind kind : Kind.values()) {
      Matcher found = kind.reason.matcher(reason);
      if (found.find()) {
        String name = (found.group(1) == null ? found.group(2) : found.group(1)).replace("`", "");
        int dot = name.lastIndexOf('.');
        return Optional.of(
            new UnknownName(kind, name.substring(0, Math.max(dot, 0)), name.substring(dot + 1)));
      }
    }
    return Optional.empty();
  }

  /**
   * Says what is unknown and what may have been meant. It says nothing of a name that does exist,
   * as Hive has the same words for a column that is merely out of reach.
   */
  Optional<String> describe(String reason, SqlText statement, Sandbox sandbox) {
    List<String> known =
        switch (kind) {
          case COLUMN -> columns(reason, statement, sandbox);
          case TABLE -> tables(database(statement), sandbox);
          case DATABASE -> list("SHOW DATABASES", sandbox);
          case FUNCTION -> list("SHOW FUNCTIONS", sandbox);
        };
    if (known.stream().anyMatch(name::equalsIgnoreCase)) {
      return Optional.empty();
    }
    String hint =
        Names.nearest(name, known)
            .or(() -> kind == Kind.TABLE ? inAnotherDatabase(sandbox) : Optional.empty())
            .map(meant -> " (did you mean '" + meant + "'?)")
            .orElse("");
    return Optional.of(
        "Hive does not know %s '%s'%s".formatted(kind.name().toLowerCase(Locale.ROOT), name, hint));
  }

  private static List<String> columns(String reason, SqlText statement, Sandbox sandbox) {
    Matcher possible = POSSIBLE.matcher(reason);
    if (possible.find()) {
      return Stream.of(possible.group(1).split(", "))
          .map(column -> column.substring(column.lastIndexOf('.') + 1))
          .toList();
    }
    return TABLE_NAME
        .matcher(statement.code())
        .results()
        .map(table -> table.group(1))
        .distinct()
        .limit(MAX_LOOKUPS)
        .flatMap(table -> list("SHOW COLUMNS IN " + table, sandbox).stream())
        .toList();
  }

  /** Hive often leaves a table's database out of its reason. */
  private String database(SqlText statement) {
    Matcher qualified =
        Pattern.compile("(?i)\\b(\\w++)`?\\.`?" + Pattern.quote(name) + "\\b")
            .matcher(statement.code());
    return qualifier.isEmpty() && qualified.find() ? qualified.group(1) : qualifier;
  }

  private Optional<String> inAnotherDatabase(Sandbox sandbox) {
    return list("SHOW DATABASES", sandbox).stream()
        .limit(MAX_LOOKUPS)
        .filter(database -> tables(database, sandbox).stream().anyMatch(name::equalsIgnoreCase))
        .findFirst()
        .map(database -> database + "." + name);
  }

  private static List<String> tables(String database, Sandbox sandbox) {
    return list(
        database.isEmpty() ? "SHOW TABLES" : "SHOW TABLES IN " + SqlNames.quote(database), sandbox);
  }

  /** Returns the first column of a query, or nothing if Hive refuses it. */
  static List<String> list(String query, Sandbox sandbox) {
    try {
      return sandbox.execute(sandbox.classify(query)).rows().stream()
          .map(row -> String.valueOf(row[0]).strip())
          .toList();
    } catch (StatementException e) {
      // The name may be that of a CTE or a keyword and not of a table. The message then has fewer
      // suggestions.
      return List.of();
    }
  }
}
