package dev.skep.yaml.internal.run;

import com.klarna.hiverunner.HiveShell;
import dev.skep.internal.shell.CheckSettings.Scope;
import dev.skep.internal.shell.ShellInternals;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.script.Statement;
import dev.skep.table.Table;
import dev.skep.table.internal.Names;
import dev.skep.table.internal.read.SourceLine;
import dev.skep.yaml.internal.format.Check;
import dev.skep.sql.internal.statement.NamedQuery;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Fetches the common table expressions that a test checks, as its scripts go by. */
final class Ctes {

  private record Fetched(Statement statement, Table rows) {}

  private final HiveShell shell;
  private final Set<String> wanted = new HashSet<>();
  private final Set<String> seen = new LinkedHashSet<>();
  private final Map<String, List<Fetched>> fetched = new HashMap<>();

  Ctes(HiveShell shell, List<Check> checks) {
    this.shell = shell;
    for (Check check : checks) {
      if (check.subject() instanceof Check.OfCte cte) {
        wanted.add(key(cte.name()));
      }
    }
  }

  /** Called before the statement runs, which may overwrite what its CTEs read. */
  void fetchFrom(Statement statement, HiveStatement.Sql sql) {
    if (!wanted.isEmpty()) {
      NamedQuery.in(sql).forEach(cte -> fetch(statement, cte));
    }
  }

  Table rows(String name, SourceLine place) {
    List<Fetched> found = fetched.get(key(name));
    if (found == null) {
      throw new IllegalArgumentException(
          "%s: no statement under 'run' has a CTE named '%s'%s"
              .formatted(place, name, Names.hint(name, seen)));
    }
    if (found.size() > 1) {
      throw new IllegalArgumentException(
          "%s: the statements at %s and %s both have a CTE named '%s'; rename one"
              .formatted(
                  place,
                  found.get(0).statement().location(),
                  found.get(1).statement().location(),
                  name));
    }
    return found.get(0).rows();
  }

  private void fetch(Statement statement, NamedQuery cte) {
    seen.add(cte.name());
    if (wanted.contains(cte.name())) {
      Table rows =
          ((ShellInternals) shell).inspect(statement.withText(cte.selectAll()), Scope.OF_SCRIPT);
      fetched
          .computeIfAbsent(cte.name(), key -> new ArrayList<>())
          .add(new Fetched(statement, rows));
    }
  }

  private static String key(String name) {
    return name.replace("`", "").toLowerCase(Locale.ROOT);
  }
}
