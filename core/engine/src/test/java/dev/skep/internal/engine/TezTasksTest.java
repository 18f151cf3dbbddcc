package dev.skep.internal.engine;

import static dev.skep.internal.engine.OnBothEngines.assertRows;
import static org.assertj.core.api.Assertions.assertThat;

import com.klarna.hiverunner.HiveShell;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;

class TezTasksTest {

  @Test
  void rowsThatFillManySortBlocksComeOutInOrder() {
    try (HiveShell shell = HiveShell.builder().start()) {
      // 30 MB in all, and one row is larger than a block.
      List<String> sorted =
          shell.executeQuery(
              """
              SELECT (i * 7919) % 20000 n, space(IF(i = 10000, 10000000, 1000)) filler
              FROM (SELECT posexplode(split(space(19999), ' ')) AS (i, a)) numbers ORDER BY n
              """);

      assertThat(
              sorted.stream().map(row -> row.strip() + "\t" + StringUtils.countMatches(row, ' ')))
          .isEqualTo(
              IntStream.range(0, 20_000)
                  .mapToObj(n -> n + "\t" + (n == 10_000 ? 10_000_000 : 1000))
                  .toList());
    }
  }

  @Test
  void aMapJoinLeavesNoThreadThatKeepsTheJvmAlive() throws InterruptedException {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    try (HiveShell shell = HiveShell.builder().start()) {
      OnBothEngines.createNumbers(shell);
      String join = "SELECT a.n FROM t a JOIN t b ON a.n = b.n + 2";
      assertThat(shell.executeQuery("EXPLAIN " + join)).anyMatch(line -> line.contains("MAPJOIN"));
      assertRows(shell, join, "3");
    }

    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (!thread.isDaemon() && !before.contains(thread)) {
        thread.join(20_000);
        assertThat(thread.isAlive()).as(thread.getName()).isFalse();
      }
    }
  }
}
