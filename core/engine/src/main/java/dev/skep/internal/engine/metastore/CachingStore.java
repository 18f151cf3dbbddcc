package dev.skep.internal.engine.metastore;

import static java.util.Objects.requireNonNull;

import dev.skep.internal.engine.metastore.memory.StoreCall;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.metastore.RawStore;
import org.apache.hadoop.hive.metastore.api.ColumnStatistics;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsDesc;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.thrift.TBase;
import org.jspecify.annotations.Nullable;

/**
 * Repeats the store's answer to a look-up until a write may have changed it. Hive loads the same
 * table some ten times in one statement, with a dozen queries each time.
 *
 * <p>A call that is not known here counts as a write to everything.
 */
final class CachingStore implements InvocationHandler {
  private static final Pattern WRITES_NOTHING =
      Pattern.compile("(get|list|is|does)[A-Z].*|(open|commit)Transaction|flushCache|setConf");

  private static final String DATABASES = "/databases";

  /** Constraints, which name other tables too. */
  private static final String CONSTRAINTS = "/constraints";

  /**
   * Answers by the key of their call, in one group for each table name, for all threads. A write
   * removes a group and does not clear it, so that a slow reader fills the old one.
   */
  private static final Map<String, Map<List<?>, Optional<TBase<?, ?>>>> groups =
      new ConcurrentHashMap<>();

  /** Tables that are known to have no column statistics yet, as {@code database.table}. */
  private static final Set<String> withoutStatistics = ConcurrentHashMap.newKeySet();

  private final RawStore store;

  private CachingStore(RawStore store) {
    this.store = store;
  }

  static RawStore around(RawStore store) {
    return (RawStore)
        Proxy.newProxyInstance(
            store.getClass().getClassLoader(),
            store.getClass().getInterfaces(),
            new CachingStore(store));
  }

  /** For writes that bypass the store. */
  static void forget() {
    groups.clear();
    withoutStatistics.clear();
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object[] args) throws Throwable {
    return switch (method.getName()) {
      case "getDatabase" -> lookUp(group(DATABASES), key(method, args), method, args);
      case "getAllTableConstraints" -> lookUp(group(CONSTRAINTS), key(method, args), method, args);
      case "getTableColumnStatistics" -> statistics(method, args);
      case "getTable" -> {
        Object writeIds = args.length > 3 ? args[3] : null;
        yield lookUp(group(args[2]), tableKey(args, writeIds), method, args);
      }
      case "createDatabase" -> write(DATABASES, method, args);
      case "createTable" -> create(method, args);
      case "updateTableColumnStatistics" -> {
        ColumnStatisticsDesc of = requireNonNull(((ColumnStatistics) args[0]).getStatsDesc());
        withoutStatistics.remove(label(of.getDbName()) + "." + label(of.getTableName()));
        yield write(of.getTableName(), method, args);
      }
      case "alterTable" -> alter(method, args);
      default ->
          WRITES_NOTHING.matcher(method.getName()).matches()
              ? call(method, args)
              : writeAnything(method, args);
    };
  }

  private @Nullable Object lookUp(
      Map<List<?>, Optional<TBase<?, ?>>> group, List<?> key, Method method, Object[] args)
      throws Throwable {
    Optional<TBase<?, ?>> answer = group.get(key);
    if (answer == null) {
      TBase<?, ?> found = (TBase<?, ?>) call(method, args);
      if (found instanceof Table table && isMaterializedView(table)) {
        return found;
      }
      answer = Optional.ofNullable(found);
      group.put(key, answer);
    }
    return answer.isPresent() ? answer.get().deepCopy() : null;
  }

  private @Nullable Object statistics(Method method, Object[] args) throws Throwable {
    if (method.getReturnType() != ColumnStatistics.class) {
      return call(method, args);
    }
    return withoutStatistics.contains(label(args[1]) + "." + label(args[2]))
        ? null
        : lookUp(group(args[2]), key(method, args), method, args);
  }

  private @Nullable Object create(Method method, Object[] args) throws Throwable {
    Table table = (Table) args[0];
    Object nothing = write(table.getTableName(), method, args);
    withoutStatistics.add(label(table.getDbName()) + "." + label(table.getTableName()));
    return nothing;
  }

  /** The store answers with the table as it now is, which saves the next look-up. */
  private @Nullable Object alter(Method method, Object[] args) throws Throwable {
    Table wanted = (Table) args[3];
    if (isMaterializedView(wanted)
        || !args[1].equals(wanted.getDbName())
        || !args[2].equals(wanted.getTableName())) {
      return writeAnything(method, args);
    }
    Table altered = (Table) write(args[2], method, args);
    if (altered != null) { // Hive 3 returns nothing.
      group(args[2]).put(tableKey(args, null), Optional.of(altered.deepCopy()));
    }
    return altered;
  }

  private @Nullable Object write(@Nullable Object group, Method method, Object[] args)
      throws Throwable {
    try {
      return call(method, args);
    } finally {
      groups.remove(CONSTRAINTS);
      groups.remove(label(group));
    }
  }

  private @Nullable Object writeAnything(Method method, Object[] args) throws Throwable {
    try {
      return call(method, args);
    } finally {
      forget();
    }
  }

  private @Nullable Object call(Method method, Object[] args) throws Throwable {
    try {
      return StoreCall.of(method, args).on(store);
    } catch (Throwable e) {
      // The store has rolled back, perhaps a write whose result is cached.
      forget();
      throw e;
    }
  }

  private static Map<List<?>, Optional<TBase<?, ?>>> group(Object name) {
    return groups.computeIfAbsent(label(name), label -> new ConcurrentHashMap<>());
  }

  private static String label(@Nullable Object name) {
    return String.valueOf(name).trim().toLowerCase(Locale.ROOT);
  }

  /** One key for the three forms of {@code getTable}. */
  private static List<?> tableKey(Object[] args, @Nullable Object writeIds) {
    return Arrays.asList(args[0], args[1], writeIds);
  }

  private static List<?> key(Method method, Object[] args) {
    List<@Nullable Object> key = new ArrayList<>(List.of(method));
    for (Object arg : args) {
      key.add(
          arg instanceof TBase<?, ?> request
              ? request.deepCopy()
              : arg instanceof List<?> names ? new ArrayList<>(names) : arg);
    }
    return key;
  }

  private static boolean isMaterializedView(Table table) {
    return "MATERIALIZED_VIEW".equals(table.getTableType());
  }
}
