package dev.skep.internal.settings;

import dev.skep.table.internal.Names;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The ways in which Skep saves Hive work. None may change an answer, and {@link
 * Setting#SPEEDUPS_OFF} switches each off so that a test can show that.
 */
public enum Speedup {
  SHARED_SET_UP("sharedSetUp"),
  MEMORY_METASTORE("memoryMetastore"),
  SHARED_SETTINGS("sharedSettings"),
  LATE_TRANSACTIONS("lateTransactions"),
  UNREAD_XML("unreadXml"),
  INLINE_TASK_SET_UP("inlineTaskSetUp"),

  // These hold for the whole JVM, so only the system property switches them off.
  SMALL_BUFFERS("smallBuffers"),
  NO_PROGRESS("noProgress"),
  COLUMN_INDEXES("columnIndexes"),
  PLANNER_HANDLERS("plannerHandlers"),
  PRELOADING("preloading"),
  QUICK_COMPILER("quickCompiler");

  private static final String ALL = "all";

  private final String label;

  Speedup(String label) {
    this.label = label;
  }

  public boolean isOnIn(Function<String, @Nullable String> settings) {
    String off = Setting.SPEEDUPS_OFF.in(settings);
    return off.isEmpty() || Collections.disjoint(ValueType.items(off), List.of(ALL, label));
  }

  /** Refuses a list that names an unknown speed-up. */
  static void check(String key, String list) {
    List<String> known =
        Stream.concat(Stream.of(ALL), Stream.of(values()).map(Speedup::toString)).toList();
    for (String name : ValueType.items(list)) {
      if (!known.contains(name)) {
        throw new IllegalArgumentException(
            "%s names no speed-up '%s'%s".formatted(key, name, Names.hint(name, known)));
      }
    }
  }

  @Override
  public String toString() {
    return label;
  }
}
