package dev.skep.internal.shell;

import dev.skep.internal.sandbox.LocalSandbox;
import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.settings.Setting;
import dev.skep.internal.sql.HiveStatement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps what a script has SET away from the queries that check its work. */
public final class CheckSettings {

  /** Which settings a check's query runs with. In both cases Hive's strict mode is off. */
  public enum Scope {
    /** The script's settings, for a query that is a part of one of its statements. */
    OF_SCRIPT,
    /** The test's initial settings, which another reader of the script's tables would have. */
    OF_START
  }

  /** The values that keep Hive from refusing a query for what it might cost. */
  private static final Map<String, String> LENIENT =
      Map.of(
          "hive.mapred.mode", "nonstrict",
          "hive.strict.checks.no.partition.filter", "false",
          "hive.strict.checks.orderby.no.limit", "false",
          "hive.strict.checks.cartesian.product", "false");

  /** Without these a transactional table cannot be read at all. */
  private static final Set<String> KEPT = Set.of("hive.txn.manager", "hive.support.concurrency");

  private final Sandbox sandbox;
  private final Map<String, @Nullable String> atStart = new HashMap<>();

  public CheckSettings(Sandbox sandbox) {
    this.sandbox = sandbox;
  }

  /** Notes the values that a statement is about to change. */
  synchronized void before(HiveStatement statement) {
    List<String> keys = List.of();
    if (statement instanceof HiveStatement.SetValue set && set.value() != null) {
      keys = List.of(set.key());
    } else if (statement instanceof HiveStatement.Reset reset) {
      keys = reset.keys();
    }
    for (String key : keys) {
      if (!key.contains(":")
          && !Setting.isOurs(key)
          && !KEPT.contains(key)
          && !atStart.containsKey(key)) {
        atStart.put(key, get(key));
      }
    }
  }

  /** The values at the start of the settings that statements have changed since. */
  synchronized Map<String, @Nullable String> atStart() {
    return new HashMap<>(atStart);
  }

  synchronized void restore(Map<String, @Nullable String> earlier) {
    atStart.putAll(earlier);
  }

  /** Runs a check's query, and then brings the script's settings back. */
  public <T> T during(Scope scope, Supplier<T> query) {
    return with(wanted(scope), query);
  }

  /** The session's current database. Only a cluster has to be asked with a query. */
  public String currentDatabase() {
    if (sandbox instanceof LocalSandbox local) {
      return local.currentDatabase();
    }
    Result answer =
        during(
            Scope.OF_START, () -> sandbox.execute(sandbox.classify("SELECT current_database()")));
    return String.valueOf(answer.rows().get(0)[0]);
  }

  /** Runs a query with these settings, and then undoes them. A null value unsets its key. */
  public <T> T with(Map<String, ? extends @Nullable String> settings, Supplier<T> query) {
    Map<String, @Nullable String> ofScript = new HashMap<>();
    try {
      settings.forEach(
          (key, value) -> {
            String now = get(key);
            if (!Objects.equals(now, value)) {
              ofScript.put(key, now);
              set(key, value);
            }
          });
      return query.get();
    } finally {
      ofScript.forEach(this::set);
    }
  }

  private synchronized Map<String, @Nullable String> wanted(Scope scope) {
    Map<String, @Nullable String> wanted = new HashMap<>();
    if (scope == Scope.OF_START) {
      wanted.putAll(atStart);
    }
    LENIENT.forEach(
        (key, value) -> {
          // A setting that has no value is lenient already, and on a cluster it could not be unset
          // again.
          if (get(key) != null) {
            wanted.put(key, value);
          }
        });
    return wanted;
  }

  private @Nullable String get(String key) {
    return SessionValues.peek(sandbox, key);
  }

  private void set(String key, @Nullable String value) {
    if (sandbox instanceof LocalSandbox local) {
      if (value == null) {
        local.conf().unset(key);
      } else {
        local.conf().set(key, value);
      }
    } else if (value != null) {
      var unused = sandbox.execute(sandbox.classify("SET " + key + "=" + value));
    }
  }
}
