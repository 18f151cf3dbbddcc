package dev.skep.internal.schema;

import dev.skep.internal.schema.ObjectNames.Name;
import dev.skep.internal.schema.SchemaStatement.Role;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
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

  private SchemaOrder(List<SchemaStatement> statements) {
    this.statements = statements;
  }

  static List<SchemaStatement> of(List<SchemaStatement> statements) {
    SchemaOrder order = new SchemaOrder(statements);
    order.link();
    List<Integer> all = IntStream.range(0, statements.size()).boxed().toList();
    return DependencyOrder.of(all, order.needs::get).stream().map(statements::get).toList();
  }

  private void link() {
    Map<Name, List<Integer>> writers = new HashMap<>();
    Map<Name, List<Integer>> readers = new HashMap<>();
    Map<Integer, Integer> lastCommands = new HashMap<>();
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
      names
          .reads()
          .forEach(name -> readers.computeIfAbsent(name, any -> new ArrayList<>()).add(index));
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
    // For each place among the statements, the last one that has written the object by then.
    TreeMap<Integer, Integer> latest = new TreeMap<>();
    Map<String, Integer> firstMentions = new HashMap<>();
    int complete = creator;
    boolean isDropped = false;
    for (int i = 0; i < history.size(); i++) {
      int writer = history.get(i);
      if (i > 0) {
        needs.get(writer).add(history.get(i - 1));
      }
      if (writer == creator || !latest.isEmpty()) {
        latest.put(latest.isEmpty() ? writer : Math.max(writer, latest.lastKey()), writer);
        isDropped |= names(writer).drops().contains(name);
        if (!isDropped) {
          complete = writer;
        }
        if (!isDropped && statements.get(writer).role() == Role.DEFINITION) {
          statements.get(writer).words().forEach(word -> firstMentions.putIfAbsent(word, writer));
        }
      }
    }
    for (int reader : readers) {
      Map.Entry<Integer, Integer> before = latest.lowerEntry(reader);
      needs.get(reader).add(before == null ? complete : before.getValue());
      // What its own script does to the object afterwards, such as renaming it, must wait.
      Integer next = latest.higherKey(reader);
      if (before != null && next != null && file(next) == file(reader)) {
        needs.get(next).add(reader);
      }
      // A column that only a later ALTER adds.
      statements.get(reader).words().stream()
          .filter(firstMentions::containsKey)
          .forEach(word -> needs.get(reader).add(firstMentions.get(word)));
    }
  }

  /** Moves the changes that come before the object exists to after its own script's statements. */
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
