package dev.skep.internal.engine;

import static dev.skep.internal.engine.OnBothEngines.assertFails;
import static dev.skep.internal.engine.OnBothEngines.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import com.klarna.hiverunner.HiveShell;
import dev.skep.testing.OnlyOnHive4;
import java.time.Duration;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.MetaStoreInitContext;
import org.apache.hadoop.hive.metastore.MetaStoreInitListener;
import org.apache.hadoop.hive.metastore.TransactionalMetaStoreEventListener;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.events.CreateTableEvent;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Every wait has an end. */
@Timeout(300)
class WaitingTest {
  private static final String TRANSACTIONAL =
      "CREATE TABLE a (n INT) STORED AS ORC TBLPROPERTIES ('transactional' = 'true')";

  @Test
  void aLockThatNobodyWillGiveUp() {
    try (HiveShell shell =
        HiveShell.builder()
            .setting("hive.txn.manager", "org.apache.hadoop.hive.ql.lockmgr.DummyTxnManager")
            .start()) {
      shell.execute("CREATE TABLE t (n INT); LOCK TABLE t EXCLUSIVE");
      assertFails(shell, "SELECT * FROM t", "lock");
    }
  }

  @Test
  @OnlyOnHive4("Hive 3 has no pools")
  void aCompactionThatNamesAPool() {
    try (HiveShell shell = withTwoWrites()) {
      shell.execute("ALTER TABLE a COMPACT 'major' AND WAIT POOL 'nightly'");
      assertRows(shell, "SELECT n, INPUT__FILE__NAME LIKE '%/base%' FROM a", "1,true", "2,true");
    }
  }

  @Test
  @OnlyOnHive4("The worker of Hive 3 opens no metastore client, and so runs no such hook")
  void aCompactionWhoseWorkerCannotStart() {
    try (HiveShell shell = withTwoWrites()) {
      shell.getHiveConf().set("hive.metastore.init.hooks", FailsForTheWorker.class.getName());
      assertFails(shell, "ALTER TABLE a COMPACT 'major' AND WAIT", "compaction worker has failed");
      assertRows(shell, "SELECT * FROM a", "1", "2");
    }
  }

  private static HiveShell withTwoWrites() {
    HiveShell shell = HiveShell.builder().setupScript(TRANSACTIONAL).start();
    shell.insertInto("default", "a").addRow(1).commit();
    shell.insertInto("default", "a").addRow(2).commit();
    return shell;
  }

  @Test
  void aWriteToTheMetastoreThatWasAbandoned() {
    try (Hang.Gate gate = Hang.arm()) {
      try (HiveShell shell =
          HiveShell.builder()
              .setting("hive.metastore.transactional.event.listeners", Hangs.class.getName())
              .start()) {
        RecoveryTest.interrupt(shell, "CREATE TABLE t (n INT)", gate);
      }
      try (HiveShell shell = HiveShell.builder().start()) {
        shell.execute("CREATE TABLE u (n INT)");
        gate.open();
        assertRows(shell, "SHOW TABLES", "u");
      }
    }
  }

  @Test
  void aStepThatNoInterruptEnds() {
    HiveThread thread = new HiveThread(Duration.ofMillis(200));
    try (Hang.Gate unused = Hang.arm()) {
      assertThatIllegalStateException()
          .isThrownBy(() -> thread.finish(() -> new Hang().apply(1)))
          .withMessageContaining("has not started or ended a test");
      assertThat(thread.call(() -> 7)).isEqualTo(7);
    }
  }

  /** Hangs inside the metastore's own transaction. */
  public static final class Hangs extends TransactionalMetaStoreEventListener {
    public Hangs(Configuration conf) {
      super(conf);
    }

    @Override
    public void onCreateTable(CreateTableEvent event) {
      new Hang().apply(1);
    }
  }

  /** Lets every thread but the compaction worker's connect to the metastore. */
  public static final class FailsForTheWorker extends MetaStoreInitListener {
    public FailsForTheWorker(Configuration conf) {
      super(conf);
    }

    @Override
    public void onInit(MetaStoreInitContext context) throws MetaException {
      if (Thread.currentThread().getName().contains("compactor")) {
        throw new MetaException("no worker today");
      }
    }
  }
}
