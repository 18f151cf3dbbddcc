package dev.skep.benchmarks;

import dev.skep.pig.PigTest;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.Test;

/**
 * Tests in the API that Skep and PigUnit share. Each run has other rows, so that no answer can be
 * kept.
 */
public final class PigWorkloads {
  private static final AtomicInteger RUNS = new AtomicInteger();

  private PigWorkloads() {}

  /** Three jobs: group, sample and sort. */
  public static class WordCount {
    @Test
    public void run() throws Exception {
      String word = "cat" + RUNS.incrementAndGet();
      String[] script = {
        "lines = LOAD 'input' AS (line:chararray);",
        "words = FOREACH lines GENERATE FLATTEN(TOKENIZE(line)) AS word;",
        "grouped = GROUP words BY word;",
        "counts = FOREACH grouped GENERATE COUNT(words) AS n, group AS word;",
        "ranked = ORDER counts BY n DESC, word;",
        "STORE ranked INTO 'output';"
      };
      new PigTest(script)
          .assertOutput(
              "lines",
              new String[] {word + " dog " + word},
              "ranked",
              new String[] {"(2," + word + ")", "(1,dog)"});
    }
  }

  /** One job, with two inputs. */
  public static class PigJoin {
    @Test
    public void run() throws Exception {
      String name = "Ann" + RUNS.incrementAndGet();
      String[] script = {
        "users = LOAD 'users' AS (id:int, name:chararray);",
        "orders = LOAD 'orders' AS (user:int, amount:int);",
        "joined = JOIN users BY id, orders BY user;",
        "spent = FOREACH joined GENERATE name, amount;",
        "STORE spent INTO 'output';"
      };
      PigTest test = new PigTest(script);
      test.mockAlias("users", new String[] {"1\t" + name, "2\tBob"}, "(id:int, name:chararray)");
      test.mockAlias("orders", new String[] {"1\t5", "2\t7", "3\t9"}, "(user:int, amount:int)");
      test.assertOutputAnyOrder("spent", new String[] {"(" + name + ",5)", "(Bob,7)"});
    }
  }
}
