package dev.skep.internal.engine.metastore;

import static org.assertj.core.api.Assertions.assertThat;

import com.klarna.hiverunner.HiveShell;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.RetryingHMSHandler;
import org.junit.jupiter.api.Test;

class RememberingStoreTest {
  private static final List<String> CHANGES =
      List.of(
          "CREATE TABLE IF NOT EXISTS t (n INT)",
          "CREATE TABLE T (n INT, CONSTRAINT pk PRIMARY KEY (n) DISABLE)",
          "DROP TABLE t",
          "DROP TABLE shop.t",
          "INSERT INTO t (n) VALUES (#)",
          "TRUNCATE TABLE t",
          "ALTER TABLE t SET TBLPROPERTIES ('step'='#')",
          "ALTER TABLE t ADD COLUMNS (c# STRING)",
          "ALTER TABLE t CHANGE n n BIGINT COMMENT 'step #'",
          "ALTER TABLE t CLUSTERED BY (n) INTO 2 BUCKETS",
          "ALTER TABLE t ADD CONSTRAINT u# UNIQUE (n) DISABLE",
          "ALTER TABLE t UPDATE STATISTICS FOR COLUMN n SET ('numNulls'='#')",
          "ALTER TABLE t RENAME TO shop.t",
          "ALTER TABLE shop.t RENAME TO default.t",
          "CREATE DATABASE shop",
          "ALTER DATABASE shop SET DBPROPERTIES ('step'='#')",
          "DROP DATABASE shop CASCADE");

  private static final List<String> LOOKS =
      List.of(
          "DESCRIBE FORMATTED t",
          "DESCRIBE FORMATTED t n",
          "DESCRIBE FORMATTED shop.t n",
          "DESCRIBE DATABASE EXTENDED shop");

  @Test
  void answersAsTheStoreDoesAfterEachChange() {
    Random random = new Random(7);
    List<String> script =
        new ArrayList<>(List.of("CREATE TABLE t (n INT)", "INSERT INTO t VALUES (1)"));
    script.addAll(LOOKS);
    for (int step = 0; step < 70; step++) {
      // Late, because from here on each statement's commit makes the store forget.
      if (step == 60) {
        script.add("DROP TABLE t");
        script.add("CREATE TABLE t (n INT) STORED AS ORC TBLPROPERTIES ('transactional'='true')");
      }
      int change = step % 5 == 0 ? random.nextInt(2) : random.nextInt(CHANGES.size());
      script.add(CHANGES.get(change).replace("#", "" + step));
      script.addAll(LOOKS);
    }

    List<String> remembered = transcript(RememberingHandler.class, script);

    assertThat(remembered).anyMatch(line -> line.startsWith("num_nulls"));
    assertThat(remembered).isEqualTo(transcript(RetryingHMSHandler.class, script));
  }

  private static List<String> transcript(Class<?> handler, List<String> script) {
    try (HiveShell shell =
        HiveShell.builder().setting("metastore.hmshandler.proxy", handler.getName()).start()) {
      return script.stream()
          .flatMap(statement -> Stream.concat(Stream.of(statement), answer(shell, statement)))
          .filter(line -> !line.matches("(?i).*time.*"))
          .toList();
    }
  }

  private static Stream<String> answer(HiveShell shell, String statement) {
    try {
      return shell.executeQuery(statement).stream();
    } catch (IllegalArgumentException refused) {
      return Stream.of("refused");
    }
  }
}
