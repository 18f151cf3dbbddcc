package dev.skep.internal.schema;

import dev.skep.internal.schema.ObjectNames.Name;
import dev.skep.internal.schema.SchemaStatement.Role;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds an order in which a schema's statements work. Statements that work as they are written keep
 * their order, because it can matter: a view of {@code *} has the columns of its day.
 */
final class SchemaOrder {
  private final List<SchemaStatement> statements;
  private final List<Set<Integer>> needs = new ArrayList<>();

  /**
   * For each statement that reads an object, the later changes to that object which should run
   * first. Unlike {@link #needs}, such an order is dropped if it would form a cycle.
   */
  private final Map<Integer, Set<Integer>> preferred = new TreeMap<>();

  private SchemaOrder(List<SchemaStatement> statements) {
    this.statements = statements;
  }

  static List<SchemaStatement> of(List<SchemaStatement> statements) {
    SchemaOrder order = new SchemaOrder(statements);
    order.link();
    order.preferred.forEach(
        (reader, writers) -> writers.forEach(writer -> order.needUnlessCycle(reader, writer)));
    List<Integer> all = IntStream.range(0, statements.size()).boxed().toList();
    return DependencyOrder.of(all, order.needs::get).stream().map(statements::get).toList();
  }

  private void link() {
    Map<Name, List<Integer>> writers = new HashMap<>();
    Map<Name, List<Integer>> readers = new HashMap<>();
    Map<Integer, Integer> lastCommands = new HashMap<>();
    Map<Name, Set<Name>> views = new HashMap<>();
    for (SchemaStatement statement : statements) {
      if (statement.role() == Role.VIEW) {
        statement.names().creates().forEach(view -> views.put(view, statement.names().reads()));
      }
    }
    for (int i = 0; i < statements.size(); i++) {
      int index = i;
      SchemaStatement statement = statements.get(i);
      ObjectNames names = statement.names();
      needs.add(new TreeSet<>(Stream.ofNullable(lastCommands.get(statement.file())).toList()));
      if (statement.role() == Role.COMMAND) {
        lastCommands.put(statement.file(), i);
      }
      Stream.of(names.creates(), names.changes(), names.drops())
          .flatMap(Set::stream)
          .distinct()
          .forEach(name -> writers.computeIfAbsent(name, any -> new ArrayList<>()).add(index));
      // A statement that copies rows through a view needs the rows of the tables below it.
      List<Name> reads = List.copyOf(names.reads());
      if (statement.role() != Role.VIEW) {
        reads = DependencyOrder.of(reads, name -> views.getOrDefault(name, Set.of()));
      }
      reads.forEach(name -> readers.computeIfAbsent(name, any -> new ArrayList<>()).add(index));
    }
    writers.forEach((name, indexes) -> link(name, indexes, readers.getOrDefault(name, List.of())));
  }

  /** Links the statements that create, change or drop one object, and those that read it. */
  private void link(Name name, List<Integer> writers, List<Integer> readers) {
    int creator =
        writers.stream().filter(i -> names(i).creates().contains(name)).findFirst().orElse(-1);
    if (creator < 0) {
      return;
    }
    List<Integer> history = history(name, writers, creator);
    // Maps a position in the scripts to the last statement that has written the object by then.
    TreeMap<Integer, Integer> latest = new TreeMap<>();
    Map<String, Integer> firstMentions = new HashMap<>();
    int complete = creator;
    boolean wasDropped = false;
    boolean exists = true;
    for (int i = 0; i < history.size(); i++) {
      int writer = history.get(i);
      if (i > 0) {
        needs.get(writer).add(history.get(i - 1));
      }
      if (writer == creator || !latest.isEmpty()) {
        latest.put(latest.isEmpty() ? writer : Math.max(writer, latest.lastKey()), writer);
        wasDropped |= names(writer).drops().contains(name);
        exists =
            names(writer).creates().contains(name)
                || (exists && !names(writer).drops().contains(name));
        if (exists) {
          complete = writer;
        }
        if (!wasDropped && statements.get(writer).defines()) {
          statements.get(writer).words().forEach(word -> firstMentions.putIfAbsent(word, writer));
        }
      }
    }
    for (int reader : readers) {
      Map.Entry<Integer, Integer> before = latest.lowerEntry(reader);
      needs.get(reader).add(before == null ? creator : before.getValue());
      if (before == null) {
        prefer(reader, complete);
      }
      // If the reader's own script changes the object afterwards, as by renaming it, that change
      // must wait for the reader.
      Integer next = latest.higherKey(reader);
      if (before != null && next != null && file(next) == file(reader)) {
        needs.get(next).add(reader);
      }
      // The reader may use a column that only a later ALTER adds.
      statements.get(reader).words().stream()
          .map(firstMentions::get)
          .filter(Objects::nonNull)
          .forEach(writer -> prefer(reader, writer));
    }
  }

  private void prefer(int reader, int writer) {
    if (!needs.get(reader).contains(writer)) {
      preferred.computeIfAbsent(reader, any -> new TreeSet<>()).add(writer);
    }
  }

  private void needUnlessCycle(int reader, int writer) {
    if (!DependencyOrder.of(List.of(writer), needs::get).contains(reader)) {
      needs.get(reader).add(writer);
    }
  }

  /**
   * Orders the statements that write an object. A change that is listed before the object's
   * creation moves behind the statements of the script that creates it.
   */
  private List<Integer> history(Name name, List<Integer> writers, int creator) {
    List<Integer> early =
        writers.stream().filter(i -> i < creator && names(i).changes().contains(name)).toList();
    List<Integer> history = new ArrayList<>(writers);
    history.removeAll(new HashSet<>(early));
    int end = history.indexOf(creator);
    while (end < history.size() && file(history.get(end)) == file(creator)) {
      end++;
    }
    history.addAll(end, early);
    return history;
  }

  private int file(int index) {
    return statements.get(index).file();
  }

  private ObjectNames names(int index) {
    return statements.get(index).names();
  }
}
