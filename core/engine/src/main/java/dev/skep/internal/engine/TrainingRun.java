package dev.skep.internal.engine;

import dev.skep.internal.sandbox.Sandbox;
import java.util.List;
import java.util.Map;

/**
 * The small test that the build runs to learn which classes to preload. Its arguments are the
 * execution engine and, if the test is to run more than once, the number of runs.
 */
public final class TrainingRun {
  private static final List<String> STATEMENTS =
      List.of(
          "CREATE DATABASE shop",
          "CREATE TABLE shop.sale (item STRING, cents INT)",
          "CREATE TABLE shop.total (item STRING, cents BIGINT)",
          "INSERT INTO shop.sale VALUES ('tea', 1)",
          "INSERT INTO shop.total SELECT item, sum(cents) FROM shop.sale GROUP BY item",
          "SELECT * FROM shop.total");

  private TrainingRun() {}

  public static void main(String[] args) {
    int runs = args.length > 1 ? Integer.parseInt(args[1]) : 1;
    for (int run = 0; run < runs; run++) {
      try (Sandbox sandbox = new EmbeddedHive().lease("The training run", Map.of())) {
        sandbox.start(Map.of("hive.execution.engine", args[0]), Map.of());
        STATEMENTS.forEach(text -> sandbox.execute(sandbox.classify(text)));
      }
    }
  }
}
