package dev.skep.check.internal;

import dev.skep.internal.sandbox.LocalSandbox;
import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.StatementException;
import dev.skep.internal.sandbox.TableDefinition;
import dev.skep.internal.schema.ObjectNames;
import dev.skep.internal.schema.ObjectNames.Kind;
import dev.skep.internal.schema.ObjectNames.Name;
import dev.skep.internal.sql.HiveStatement.Sql;
import dev.skep.internal.sql.TableName;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Keeps scripts from failing each other. They share one warehouse here, but nothing says in which
 * order production runs them. So what one script drops is there again for the next, and two scripts
 * may each create a table of the same name.
 */
final class SharedObjects {
  private final LocalSandbox sandbox;
  private final Set<Name> ofEarlierUnits = new HashSet<>();
  private final Set<Name> ofThisUnit = new HashSet<>();
  private final Set<Name> temporary = new HashSet<>();
  private final Map<Name, TableDefinition> droppedTables = new LinkedHashMap<>();

  /** The databases and functions of others that this unit has dropped, and that are still there. */
  private final Set<Name> spared = new HashSet<>();

  SharedObjects(LocalSandbox sandbox) {
    this.sandbox = sandbox;
  }

  /** Runs a statement of a script or a job by calling {@code usual}, or only compiles it. */
  Result run(Sql sql, ObjectNames names, Supplier<Result> usual) {
    if (WrittenNames.isTemporary(sql)) {
      temporary.addAll(names.creates());
      return usual.get();
    }
    for (Name name : names.drops()) {
      if (temporary.remove(name)) {
        return usual.get();
      } else if (name.kind() == Kind.TABLE && !ofThisUnit.contains(name)) {
        find(name).ifPresent(table -> droppedTables.putIfAbsent(name, table));
      } else if (!ofThisUnit.contains(name)) {
        spared.add(name);
        return sandbox.compile(sql);
      }
    }
    for (Name name : names.creates()) {
      if (isInTheWay(name)) {
        if (name.kind() != Kind.TABLE) {
          return sandbox.compile(sql);
        }
        drop(name);
      }
    }
    boolean mayExist = sql.root().hasChild("TOK_IFNOTEXISTS");
    List<Name> created = names.creates().stream().filter(one -> !mayExist || !exists(one)).toList();
    Result result = usual.get();
    ofThisUnit.addAll(created);
    return result;
  }

  /** Puts back the tables that the unit has dropped, and returns their names. */
  Set<Name> endUnit() {
    Map<Name, TableDefinition> gone = new LinkedHashMap<>(droppedTables);
    gone.keySet().removeIf(this::exists);
    ofThisUnit.stream().filter(name -> !gone.containsKey(name)).forEach(ofEarlierUnits::add);
    List.of(ofThisUnit, spared, temporary, droppedTables.keySet()).forEach(Set::clear);
    // A materialized view is dropped before its tables, and must be created after them.
    new ArrayDeque<>(gone.values())
        .descendingIterator()
        .forEachRemaining(TableDefinition::createAgain);
    return gone.keySet();
  }

  boolean exists(Name name) {
    return switch (name.kind()) {
      case TABLE -> find(name).isPresent();
      case DATABASE -> list("SHOW DATABASES").anyMatch(name.text()::equals);
      case FUNCTION -> list("SHOW FUNCTIONS").anyMatch(one -> one.endsWith("." + name.text()));
    };
  }

  private Stream<String> list(String show) {
    return sandbox.execute(sandbox.classify(show)).rows().stream().map(row -> "" + row[0]);
  }

  private boolean isInTheWay(Name name) {
    return !ofThisUnit.contains(name)
        && (ofEarlierUnits.contains(name)
            || spared.contains(name)
            || (name.kind() == Kind.TABLE
                && spared.contains(new Name(Kind.DATABASE, table(name).database()))))
        && exists(name);
  }

  private void drop(Name name) {
    droppedTables.putIfAbsent(name, find(name).orElseThrow());
    for (String kind : List.of("TABLE", "VIEW", "MATERIALIZED VIEW")) {
      try {
        var unused = sandbox.execute(sandbox.classify("DROP " + kind + " " + table(name).toSql()));
      } catch (StatementException e) {
        // It is of another kind.
      }
      if (!exists(name)) {
        return;
      }
    }
  }

  private Optional<TableDefinition> find(Name name) {
    return sandbox.definition(table(name).database(), table(name).table());
  }

  private static TableName table(Name name) {
    String[] parts = name.text().split("\\.", 2);
    return new TableName(parts[0], parts[1]);
  }
}
