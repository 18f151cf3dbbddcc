package dev.skep.check.internal;

import static java.util.Objects.requireNonNull;

import dev.skep.internal.sandbox.Result;
import dev.skep.internal.schema.DependencyOrder;
import dev.skep.internal.schema.ObjectNames;
import dev.skep.internal.schema.ObjectNames.Name;
import dev.skep.internal.shell.StatementListener;
import dev.skep.internal.shell.TestSession;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.script.Failure;
import dev.skep.script.Statement;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Learns what each script and job creates and reads, from a run in which Hive only parses their
 * statements. A table's name may come from a variable, a template or a shell, so the text of the
 * files alone would not tell.
 */
final class UnitOrder implements StatementListener {

  /** The names in one unit, and the files that it has read. */
  private record Names(Set<Name> offers, Set<Name> own, Set<Name> needs, Set<Path> files) {
    Names() {
      this(new HashSet<>(), new HashSet<>(), new LinkedHashSet<>(), new HashSet<>());
    }
  }

  private final Map<Unit, Names> units = new LinkedHashMap<>();
  private final Map<Name, List<Unit>> creators = new HashMap<>();
  private final PerSession<String> database = new PerSession<>();
  private final Map<Name, Finding> unparsedInSchema = new HashMap<>();
  private Names current = new Names();
  private @Nullable TestSession session;

  @Override
  public void started(TestSession started) {
    session = started;
    database.follow(started, started::currentDatabase);
  }

  /** Goes through the units, and leaves out the scripts that are only a part of another unit. */
  void learn(List<Unit> all, Function<Unit, Optional<Failure>> run) {
    for (Unit unit : all) {
      current = new Names();
      current.files.add(unit.file());
      units.put(unit, current);
      if (run.apply(unit).isPresent()) {
        current.offers.addAll(WrittenNames.definedIn(unit.start().script().text(), "default"));
      }
    }
    Set<Path> imported = importsOf(unit -> true);
    Set<Path> parts = importsOf(unit -> !imported.contains(unit.file()));
    // A file that cannot be read stays, because the script that imports it may not be reported on.
    units
        .keySet()
        .removeIf(unit -> unit.job() == null && parts.contains(unit.file()) && unit.isReadable());
    units.forEach(
        (unit, names) ->
            names.offers.forEach(
                name -> creators.computeIfAbsent(name, any -> new ArrayList<>()).add(unit)));
  }

  private Set<Path> importsOf(Predicate<Unit> importers) {
    Set<Path> files = new HashSet<>();
    units.keySet().stream()
        .filter(importers)
        .forEach(
            unit -> filesOf(unit).stream().filter(f -> !f.equals(unit.file())).forEach(files::add));
    return files;
  }

  /**
   * What the schema would define if Hive could parse it. The schema's order knows nothing of these
   * names, so their readers may come first.
   */
  Map<Name, Finding> unparsedInSchema() {
    return unparsedInSchema;
  }

  void noteRead(Path file) {
    current.files.add(file);
  }

  /** The unit's own file, and all that it imports, includes or runs. */
  Set<Path> filesOf(Unit unit) {
    return units.getOrDefault(unit, new Names()).files;
  }

  /** The units that hold a wanted file and those that they need, each after what it needs. */
  List<Unit> orderFor(Predicate<Path> wanted) {
    return DependencyOrder.of(
        units.keySet().stream().filter(unit -> filesOf(unit).stream().anyMatch(wanted)).toList(),
        this::neededBy);
  }

  /** Whether some unit comes before one that it needs, as it must if they need each other. */
  boolean hasCycle(List<Unit> order) {
    Set<Unit> earlier = new HashSet<>();
    return !order.stream().allMatch(u -> earlier.add(u) && earlier.containsAll(neededBy(u)));
  }

  private List<Unit> neededBy(Unit unit) {
    return units.getOrDefault(unit, new Names()).needs.stream()
        .flatMap(name -> WrittenNames.spellings(name).stream())
        .flatMap(name -> creators.getOrDefault(name, List.of()).stream())
        .toList();
  }

  @Override
  public Result run(Statement statement, HiveStatement classified, Supplier<Result> hive) {
    if (classified instanceof HiveStatement.SetValue
        || classified instanceof HiveStatement.Reset
        || (classified instanceof HiveStatement.Unparsed && units.isEmpty())) {
      Result unused = hive.get();
    } else {
      note(classified);
    }
    return Result.NONE;
  }

  /** The readers of a table whose definition is broken must come after it, to be excused. */
  @Override
  public boolean goesOnAfter(Statement statement, Failure failure) {
    HiveStatement classified = WrittenNames.classify(statement, requireNonNull(session));
    if (units.isEmpty() && classified instanceof HiveStatement.Unparsed unparsed) {
      Finding finding = Obstacles.finding(failure, statement.placeOf(0));
      WrittenNames.definedIn(unparsed.sql(), WrittenNames.UNKNOWN)
          .forEach(name -> unparsedInSchema.put(name, finding));
    }
    note(classified);
    return true;
  }

  private void note(HiveStatement statement) {
    WrittenNames.usedDatabase(statement).ifPresent(database::set);
    ObjectNames names = WrittenNames.of(statement, database.get());
    Set<Name> needed = new LinkedHashSet<>(names.reads());
    needed.addAll(names.changes());
    needed.stream().filter(name -> !current.own.contains(name)).forEach(current.needs::add);

    current.offers.removeAll(names.drops());
    current.own.addAll(names.creates());
    if (!WrittenNames.isTemporary(statement)) {
      current.offers.addAll(WrittenNames.defined(statement, names));
    }
  }
}
