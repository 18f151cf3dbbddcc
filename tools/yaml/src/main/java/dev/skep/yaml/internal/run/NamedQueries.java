package dev.skep.yaml.internal.run;

import dev.skep.internal.shell.CheckSettings.Scope;
import dev.skep.internal.shell.TestSession;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.script.Place;
import dev.skep.script.ScriptException;
import dev.skep.script.Statement;
import dev.skep.sql.internal.query.ParsedSql;
import dev.skep.sql.internal.statement.NamedQuery;
import dev.skep.table.Table;
import dev.skep.table.internal.Names;
import dev.skep.table.internal.read.SourceLine;
import dev.skep.yaml.internal.format.Check;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Fetches the CTEs and aliased subqueries that a test checks or shows, as its scripts go by. Each
 * goes by its name, or by its name and line, as in {@code totals@12}.
 */
final class NamedQueries {

  /** A query that was found, with its rows or with the reason why it cannot run by itself. */
  private record Fetched(boolean isCte, Place place, Supplier<Table> rows) {}

  private final TestSession session;
  private final Set<String> wanted = new HashSet<>();
  private final Set<String> seen = new LinkedHashSet<>();
  private final Map<String, List<Fetched>> fetched = new HashMap<>();

  NamedQueries(TestSession session, List<Check> checks, List<RunObserver> observers) {
    this.session = session;
    for (Check check : checks) {
      if (check.subject() instanceof Check.OfCte cte) {
        wanted.add(key(cte.name()));
      }
    }
    observers.forEach(observer -> observer.wantedQueries().forEach(name -> wanted.add(key(name))));
  }

  /** Called before the statement runs, which may overwrite what its queries read. */
  void fetchFrom(Statement statement, HiveStatement.Sql sql) {
    if (wanted.isEmpty()) {
      return;
    }
    ParsedSql parsed = new ParsedSql(statement, sql, session.sandbox()::substitute);
    for (NamedQuery query : NamedQuery.in(sql)) {
      seen.add(query.name());
      Place place = parsed.placeOf(query.alias());
      for (String key : List.of(query.name(), query.name() + "@" + place.line())) {
        if (wanted.contains(key)) {
          fetched
              .computeIfAbsent(key, any -> new ArrayList<>())
              .add(new Fetched(query.isCte(), place, fetch(statement, query)));
        }
      }
    }
  }

  boolean has(String name) {
    return fetched.containsKey(key(name));
  }

  /** A CTE is preferred to a subquery of the same name. */
  Table rows(String name, SourceLine place) {
    List<Fetched> all = fetched.get(key(name));
    if (all == null) {
      throw new IllegalArgumentException(
          "%s: no statement under 'run' has a CTE or a subquery named '%s'%s"
              .formatted(place, name, Names.hint(name, seen)));
    }
    boolean isCte = all.stream().anyMatch(Fetched::isCte);
    List<Fetched> found = all.stream().filter(one -> one.isCte() == isCte).toList();
    if (found.size() > 1) {
      List<String> places =
          found.stream()
              .map(one -> one.place().script().name() + ":" + one.place().line())
              .distinct()
              .toList();
      String advice =
          found.stream().map(one -> one.place().line()).distinct().count() > 1
              ? "Rename one, or add the line of its name, as in '%s@%s'"
                  .formatted(name, found.get(0).place().line())
              : "No line tells them apart, so rename one or, if its statement runs twice, run it once";
      throw new IllegalArgumentException(
          "%s: several queries are named '%s', at %s. %s"
              .formatted(place, name, String.join(" and ", places), advice));
    }
    return found.get(0).rows().get().named((isCte ? "CTE " : "subquery ") + name);
  }

  private Supplier<Table> fetch(Statement statement, NamedQuery query) {
    try {
      Table rows = session.inspect(statement.withText(query.selectAll()), Scope.OF_SCRIPT);
      return () -> rows;
    } catch (ScriptException e) {
      // If the statement fails too, its own error says more.
      return () -> {
        throw e;
      };
    }
  }

  private static String key(String name) {
    return name.replace("`", "").toLowerCase(Locale.ROOT);
  }
}
