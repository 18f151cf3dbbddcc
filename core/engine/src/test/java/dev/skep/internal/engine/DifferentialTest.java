package dev.skep.internal.engine;

import static dev.skep.testing.Versions.HIVE_3;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.klarna.hiverunner.HiveShell;
import dev.skep.script.Script;
import dev.skep.script.Statement;
import dev.skep.testing.OnDefaultHiveOnly;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Holds Skep's job runner, file system and Tez to the answers of Hadoop's own. */
@OnDefaultHiveOnly
class DifferentialTest {
  private static final Script STATEMENTS = script("engine/differential.hql");
  private static final List<String> LINES = STATEMENTS.text().lines().toList();
  private static final String FAILS = "-- fails: ";
  private static final Pattern ORDERED = Pattern.compile("ORDER BY [^()]*$");

  /**
   * Statements that Hive 3 lacks, or gets wrong on Tez and right on mr. There, Skep's Tez must do
   * as Tez's own.
   */
  private static final List<String> OFF_ON_HIVE_3 =
      List.of(
          " QUALIFY ",
          " LIMIT 3, 5", // Its vectorized LIMIT is off by one.
          "SELECT * FROM per_item", // Overwriting a partition with no rows leaves the old ones.
          "UPDATE ledger ", // Its vectorized map join fails on ROW__ID.
          "SELECT * FROM ledger",
          "id = (SELECT price FROM item)"); // Vectorized, it does not count the subquery's rows.

  /** Tez's own local mode takes minutes here. {@code -Ddifferential.stock=tez} chooses it. */
  private static final String STOCK_ENGINE =
      System.getProperty("differential.stock", HIVE_3 ? "tez" : "mr");

  private record Outcome(Statement statement, List<String> rows, String failure) {}

  @TestFactory
  Stream<DynamicTest> everyPathGivesTheSameRowsOrTheSameFailure() {
    List<Outcome> stock =
        run(
            on(STOCK_ENGINE)
                .setting("skep.stockHadoop", "true")
                .setting("skep.speedupsOff", "all"));
    List<Outcome> tuned = run(on("mr"));
    List<Outcome> tez = run(on("tez"));

    assertThat(stock).hasSizeGreaterThanOrEqualTo(100);
    return IntStream.range(0, stock.size())
        .mapToObj(
            i ->
                dynamicTest(
                    stock.get(i).statement().location(),
                    () -> compare(stock.get(i), tuned.get(i), tez.get(i))));
  }

  private static void compare(Outcome stock, Outcome tuned, Outcome tez) {
    Statement statement = stock.statement();
    String comment = LINES.get(statement.line() - 2);
    if (HIVE_3 && OFF_ON_HIVE_3.stream().anyMatch(statement.text()::contains)) {
      assertThat(tez.rows()).as("tez: %s", statement).isEqualTo(stock.rows());
      assertThat(tez.failure().isEmpty())
          .as("tez: %s", statement)
          .isEqualTo(stock.failure().isEmpty());
    } else if (comment.startsWith(FAILS)) {
      String reason = comment.substring(FAILS.length());
      assertThat(stock.failure()).as("stock: %s", statement).contains(reason);
      assertThat(tuned.failure()).as("mr: %s", statement).contains(reason);
      assertThat(tez.failure()).as("tez: %s", statement).contains(reason);
    } else {
      assertThat(stock.failure()).as("stock").isEmpty();
      assertThat(tuned.failure()).as("mr").isEmpty();
      assertThat(tez.failure()).as("tez").isEmpty();
      assertThat(tuned.rows()).as("mr: %s", statement).isEqualTo(stock.rows());
      assertThat(tez.rows()).as("tez: %s", statement).isEqualTo(stock.rows());
    }
  }

  private static HiveShell.Builder on(String engine) {
    return HiveShell.builder().setting("hive.execution.engine", engine);
  }

  private static List<Outcome> run(HiveShell.Builder builder) {
    List<Outcome> outcomes = new ArrayList<>();
    try (HiveShell shell = builder.script(script("engine/shop.hql")).start()) {
      shell.forEachStatement(
          STATEMENTS,
          statement -> {
            if (statement.text().startsWith("SET ")) {
              shell.execute(statement.text());
            } else {
              outcomes.add(outcome(shell, statement));
            }
          });
    }
    return outcomes;
  }

  private static Outcome outcome(HiveShell shell, Statement statement) {
    try {
      List<String> rows = shell.executeQuery(statement.text());
      boolean ordered = ORDERED.matcher(statement.text()).find();
      return new Outcome(statement, ordered ? rows : rows.stream().sorted().toList(), "");
    } catch (IllegalArgumentException e) {
      return new Outcome(statement, List.of(), e.getMessage());
    }
  }

  private static Script script(String name) {
    return Script.resource(name, DifferentialTest.class.getClassLoader(), UTF_8);
  }
}
