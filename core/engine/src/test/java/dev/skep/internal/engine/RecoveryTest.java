package dev.skep.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.klarna.hiverunner.HiveShell;
import com.klarna.hiverunner.TimeoutException;
import dev.skep.hadoop.internal.Folders;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;
import org.apache.hadoop.hive.metastore.LockComponentBuilder;
import org.apache.hadoop.hive.metastore.LockRequestBuilder;
import org.apache.hadoop.hive.metastore.api.DataOperationType;
import org.apache.thrift.TException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** However a test ends, the next one is clean and passes. */
class RecoveryTest extends OnBothEngines {
  private static final String TRANSACTIONAL =
      "CREATE TABLE a (n INT) STORED AS ORC TBLPROPERTIES ('transactional'='true')";

  private HiveShell.Builder withHang() {
    return builder()
        .setupScript("CREATE TEMPORARY FUNCTION hang AS '" + Hang.class.getName() + "'")
        .setupScript(TRANSACTIONAL);
  }

  @Test
  void afterATimeoutInAFunction() {
    try (HiveShell.Fixture fixture = withHang().fixture(OnBothEngines::createNumbers);
        Hang.Gate gate = Hang.arm()) {
      assertThatExceptionOfType(TimeoutException.class)
          .isThrownBy(
              () ->
                  fixture
                      .builder()
                      .timeout(Duration.ofSeconds(1))
                      .run(shell -> shell.execute("INSERT INTO t SELECT hang(n) FROM t")));
      assertNextTestPasses(gate::open);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "INSERT INTO t SELECT hang(9)", // in the compiler
        "SELECT hang(n) FROM t", // while rows are fetched
        "INSERT INTO a SELECT hang(n) FROM t", // in a mapper, within a transaction
        "INSERT OVERWRITE TABLE t SELECT hang(sum(n)) FROM t", // in a reducer
        "INSERT INTO t SELECT x.n FROM t x LEFT JOIN t y ON x.n = hang(y.n)" // in a hash table
      })
  void afterAnInterrupt(String statement) {
    try (Hang.Gate gate = Hang.arm()) {
      try (HiveShell shell = withHang().start()) {
        createNumbers(shell);
        interrupt(shell, statement, gate);
      }
      assertNextTestPasses(gate::open);
    }
  }

  @Test
  void aStatementThatHivesOwnTimeoutCancelsFails() {
    try (HiveShell shell = builder().setting("hive.query.timeout.seconds", "1").start()) {
      createNumbers(shell);
      Functions.create(shell, "dawdle", Functions.Dawdle.class);
      assertFails(shell, "INSERT INTO t SELECT dawdle(n) FROM t", "hive.query.timeout.seconds");
    }
  }

  @Test
  void aTestCanGoOnAfterItsOwnInterrupt() {
    try (Hang.Gate gate = Hang.arm();
        HiveShell shell = withHang().start()) {
      createNumbers(shell);
      interrupt(shell, "INSERT INTO t SELECT hang(n) FROM t", gate);
      assertRows(shell, "SELECT sum(n) FROM t", "6");
    }
  }

  static void interrupt(HiveShell shell, String statement, Hang.Gate gate) {
    Thread test = Thread.currentThread();
    new Thread(
            () -> {
              gate.awaitCall();
              test.interrupt();
            })
        .start();
    assertThatIllegalStateException()
        .isThrownBy(() -> shell.execute(statement))
        .withMessageContaining("Interrupted");
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void afterAFailedTaskWhoseLogAndFolderAreKept() throws IOException {
    Throwable failure =
        catchThrowable(
            () ->
                builder()
                    .setting("skep.showLog", "true")
                    .setting("skep.keepFolder", "true")
                    .setupScript(TRANSACTIONAL)
                    .run(
                        shell -> {
                          createNumbers(shell);
                          Functions.create(shell, "boom", Functions.Throw.class);
                          shell.execute("INSERT INTO a SELECT boom(n) FROM t");
                        }));

    assertNextTestPasses(() -> {});
    assertThat(failure).hasMessageContaining("no number like 1");
    Throwable[] notes = failure.getSuppressed();
    assertThat(notes[0]).hasMessageContaining("no number like 1");
    Path kept = Path.of(notes[1].getMessage().replace("The test's folder is kept at ", ""));
    assertThat(kept.resolve("warehouse/t")).isNotEmptyDirectory();
    Folders.delete(kept);
  }

  @Test
  void afterATransactionThatHoldsALockAndNeverEnds() throws TException {
    try (HiveShell shell = builder().setupScript(TRANSACTIONAL).start();
        HiveMetaStoreClient metastore = new HiveMetaStoreClient(shell.getHiveConf())) {
      long transaction = metastore.openTxn("writer");
      metastore.allocateTableWriteId(transaction, "default", "a");
      metastore.lock(
          new LockRequestBuilder("writer")
              .setUser("writer")
              .setTransactionId(transaction)
              .addLockComponent(
                  new LockComponentBuilder()
                      .setDbName("default")
                      .setTableName("a")
                      .setExclusive()
                      .setOperationType(DataOperationType.INSERT)
                      .build())
              .build());
      assertThat(shell.executeQuery("SHOW LOCKS")).anyMatch(row -> row.contains("EXCLUSIVE"));
    }
    assertNextTestPasses(() -> {});
  }

  /** Uses the names that the last test used, and lets what that test left running go on. */
  private void assertNextTestPasses(Runnable wakeLastTest) {
    try (HiveShell shell = builder().start()) {
      assertRows(shell, "SHOW TABLES");
      createNumbers(shell);
      shell.execute(TRANSACTIONAL);
      assertRows(shell, "SELECT sum(n) FROM t", "6");
      wakeLastTest.run();
      shell.execute("INSERT INTO a SELECT x.n FROM t x JOIN t y ON x.n = y.n + 1");
      assertRows(shell, "SELECT * FROM a", "2", "3");
      assertRows(shell, "SELECT * FROM t", "1", "2", "3");
      assertThat(shell.executeQuery("SHOW LOCKS")).noneMatch(row -> row.contains("default"));
    }
  }
}
