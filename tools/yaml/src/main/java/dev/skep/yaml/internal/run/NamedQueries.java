package dev.skep.yaml.internal.run;

import static java.util.Objects.requireNonNull;

import dev.skep.internal.shell.CheckSettings.Scope;
import dev.skep.internal.shell.TestSession;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.sql.SqlNode;
import dev.skep.internal.sql.TableName;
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

  private final Tables tables;
  private final TestSession session;

  /** The names as they are written, with any variables in them. */
  private final Set<String> wanted = new HashSet<>();

  private final Set<String> seen = new LinkedHashSet<>();
  private final Map<String, List<Fetched>> fetched = new HashMap<>();

  /** The last statement that has given each view its query, or has dropped it. */
  private final Map<TableName, Statement> views = new HashMap<>();

  NamedQueries(Tables tables, List<Check> checks, List<RunObserver> observers) {
    this.tables = tables;
    this.session = tables.session();
    for (Check check : checks) {
      if (check.subject() instanceof Check.OfCte cte) {
        wanted.add(cte.name());
      }
    }
    observers.forEach(observer -> wanted.addAll(observer.wantedQueries()));
  }

  /** Called before the statement runs, which may overwrite what its queries read. */
  void fetchFrom(Statement statement, HiveStatement.Sql sql) {
    if (wanted.isEmpty()) {
      return;
    }
    SqlNode root = sql.root();
    TableName view = null;
    if (root.is("TOK_CREATEVIEW", "TOK_DROPVIEW")
        || (root.is("TOK_ALTERVIEW") && !root.find("TOK_QUERY").isEmpty())) {
      view = tables.name(root.child(0));
      views.put(view, statement);
    }
    ParsedSql parsed = new ParsedSql(statement, sql, session.sandbox()::substitute);
    for (NamedQuery query : NamedQuery.in(sql)) {
      seen.add(query.name());
      Place place = parsed.placeOf(query.alias());
      Set<String> keys = Set.of(query.name(), query.name() + "@" + place.line());
      List<String> names = wanted.stream().filter(name -> keys.contains(key(name))).toList();
      if (!names.isEmpty()) {
        Statement select = statement.withText(query.selectAll());
        Fetched one =
            new Fetched(
                query.isCte(), place, view == null ? fetch(select) : fetchLater(select, view));
        names.forEach(name -> fetched.computeIfAbsent(name, any -> new ArrayList<>()).add(one));
      }
    }
  }

  boolean has(String name) {
    return fetched.containsKey(name);
  }

  /** A CTE is preferred to a subquery of the same name. */
  Table rows(String name, SourceLine place) {
    List<Fetched> all = fetched.get(name);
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

  /**
   * A view's query runs when the view is read, so a part of it is read when a check of the view is.
   */
  private Supplier<Table> fetchLater(Statement select, TableName view) {
    Statement definition = views.get(view);
    String database = session.currentDatabase();
    return () -> {
      Statement last = requireNonNull(views.get(view));
      String obstacle;
      if (!last.equals(definition)) {
        obstacle =
            "the statement at %s has dropped or redefined that view".formatted(last.location());
      } else if (!session.currentDatabase().equals(database)) {
        obstacle =
            "the current database is then no longer %s. End 'run' with {sql: USE %1$s}"
                .formatted(database);
      } else {
        return session.inspect(select, Scope.OF_START);
      }
      throw new IllegalArgumentException(
          "%s: a query inside the view %s is read when the scripts have ended, but %s"
              .formatted(select.location(), view, obstacle));
    };
  }

  private Supplier<Table> fetch(Statement select) {
    try {
      Table rows = session.inspect(select, Scope.OF_SCRIPT);
      return () -> rows;
    } catch (ScriptException e) {
      // If the statement fails too, its own error says more.
      return () -> {
        throw e;
      };
    }
  }

  private String key(String name) {
    return tables.shell().expandVariableSubstitutes(name).replace("`", "").toLowerCase(Locale.ROOT);
  }
}
