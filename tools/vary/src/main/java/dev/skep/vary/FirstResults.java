package dev.skep.vary;

import dev.skep.internal.sandbox.Result;
import dev.skep.script.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the queries of a test returned in the run that passed. */
final class FirstResults {
  private final Map<String, List<Result>> byQuery = new HashMap<>();

  /** Is the same for a statement in each run. */
  static String keyOf(Statement statement) {
    return statement.location() + " " + statement.text();
  }

  synchronized void add(Statement statement, Result result) {
    byQuery.computeIfAbsent(keyOf(statement), any -> new ArrayList<>()).add(result);
  }

  /** The result of a statement that had run {@code earlier} times before. */
  synchronized Optional<Result> of(Statement statement, int earlier) {
    return byQuery.getOrDefault(keyOf(statement), List.of()).stream().skip(earlier).findFirst();
  }
}
