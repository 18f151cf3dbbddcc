package dev.skep.cli.diff;

import static java.util.stream.Collectors.joining;

import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.Snapshot;
import dev.skep.internal.shell.StatementListener;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.sql.SqlNode;
import dev.skep.script.Statement;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Supplier;

/**
 * Notes each {@code LIMIT} of one run that a few rows would not reach. It takes those of all
 * scripts, as one script may set the variable that another has for its limit.
 */
final class Limits implements StatementListener {

  /** The limits of the statement at one place. */
  private record Found(String place, List<String> rows) {}

  /** The limits in each shared set-up, for the runs that start from it and so do not see them. */
  private static final Map<Snapshot, List<Found>> OF_SNAPSHOTS =
      Collections.synchronizedMap(new WeakHashMap<>());

  private final Set<Found> found = new LinkedHashSet<>();

  /** A sentence about the limits of both runs, unless they are the same and in the same order. */
  Optional<String> changeFrom(Limits old) {
    return old.inOrder().equals(inOrder())
        ? Optional.empty()
        : Optional.of(
            "The old version has the limits %s and the new one %s, but too few rows came through to reach them. Add a test with more rows."
                .formatted(old.inOrder(), inOrder()));
  }

  private synchronized List<String> inOrder() {
    return found.stream().flatMap(one -> one.rows.stream()).toList();
  }

  @Override
  public synchronized Result run(
      Statement statement, HiveStatement classified, Supplier<Result> hive) {
    if (classified instanceof HiveStatement.Sql sql) {
      List<String> rows =
          sql.root().find("TOK_LIMIT").stream()
              .map(limit -> limit.children().stream().map(SqlNode::token).collect(joining(", ")))
              .filter(limit -> !limit.matches("[0-2]"))
              .toList();
      if (!rows.isEmpty()) {
        found.add(new Found(statement.location(), rows));
      }
    }
    return hive.get();
  }

  @Override
  public boolean sharesSetUp() {
    return true;
  }

  @Override
  public synchronized boolean startsFrom(Snapshot setUp) {
    List<Found> earlier = OF_SNAPSHOTS.get(setUp);
    if (earlier != null) {
      found.addAll(earlier);
    }
    return earlier != null;
  }

  @Override
  public synchronized void recorded(Snapshot snapshot) {
    OF_SNAPSHOTS.put(snapshot, List.copyOf(found));
  }
}
