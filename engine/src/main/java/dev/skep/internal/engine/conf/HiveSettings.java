package dev.skep.internal.engine.conf;

import static dev.skep.internal.engine.conf.HiveSettings.Rank.DEFAULT;
import static dev.skep.internal.engine.conf.HiveSettings.Rank.LOCAL;
import static dev.skep.internal.engine.conf.HiveSettings.Rank.PINNED;

import dev.skep.internal.engine.folders.EngineFolders;
import dev.skep.internal.engine.metastore.MetastoreDatabase;
import dev.skep.internal.engine.metastore.RememberingHandler;
import dev.skep.internal.engine.workarounds.HeaderSkipping;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Every Hive and Tez setting that Skep changes, each with its reason. */
final class HiveSettings {

  /** Who may change a setting. */
  enum Rank {
    /** Site files and tests. */
    DEFAULT,
    /** Tests only: a site file's value describes a cluster. */
    LOCAL,
    /** Nobody: another value would reach outside this JVM. */
    PINNED
  }

  /** A null value removes the key. */
  record Change(Rank rank, String key, @Nullable String value) {}

  private final List<Change> all = new ArrayList<>();

  private HiveSettings() {}

  static List<Change> of(EngineFolders folders) {
    HiveSettings table = new HiveSettings();
    table.metastore(folders.sandbox());
    table.server(folders.sandbox(), folders.scratch());
    table.jobs();
    table.tez(folders.work());
    return List.copyOf(table.all);
  }

  private void metastore(Path sandbox) {
    // The embedded metastore, and no other. It reads most settings under two names.
    set(PINNED, "hive.metastore.uris", "");
    set(PINNED, "metastore.thrift.uris", "");
    set(PINNED, "hive.metastore.ds.connection.url.hook", "");
    set(PINNED, "metastore.ds.connection.url.hook", "");
    set(PINNED, "javax.jdo.option.ConnectionURL", MetastoreDatabase.URL);
    set(PINNED, "javax.jdo.option.ConnectionDriverName", "org.apache.derby.jdbc.EmbeddedDriver");
    set(PINNED, "javax.jdo.option.ConnectionUserName", "APP");
    // The schema is Hive's own, complete, and must stay as it is for a reset to work.
    set(PINNED, "datanucleus.schema.autoCreateAll", "false");
    set(LOCAL, "hive.metastore.schema.verification", "false");
    // Hive looks the same table up many times in each statement.
    set(DEFAULT, "metastore.hmshandler.proxy", RememberingHandler.class.getName());
    // A caching store would outlive a reset, and no other catalog exists.
    set(PINNED, "metastore.rawstore.impl", "org.apache.hadoop.hive.metastore.ObjectStore");
    set(PINNED, "metastore.catalog.default", "hive");
    // Tables live in the test's folder.
    set(LOCAL, "hive.metastore.warehouse.dir", sandbox.resolve("warehouse"));
    // A site file's other spellings would win. Even an empty external folder makes CTAS fail.
    unset("metastore.warehouse.dir");
    unset("metastore.warehouse.external.dir");
    unset("hive.metastore.warehouse.external.dir");
    // A cluster's metastore reports its metrics to a file that its monitoring reads.
    set(LOCAL, "hive.metastore.metrics.enabled", "false");
    unset("metastore.metrics.enabled");
    // No call to an embedded metastore is helped by waiting two seconds and trying again.
    set(DEFAULT, "hive.hmshandler.retry.attempts", "1");
    set(DEFAULT, "hive.hmshandler.retry.interval", "0ms");
    set(DEFAULT, "hive.metastore.failure.retries", "0");
  }

  private void server(Path sandbox, Path scratch) {
    // Suites use this as their own scratch folder.
    set(LOCAL, "hadoop.tmp.dir", sandbox.resolve("tmp"));
    // Hive's working files stay out of /tmp/hive, which other JVMs share.
    set(LOCAL, "hive.exec.scratchdir", scratch.resolve("shared"));
    set(LOCAL, "hive.exec.local.scratchdir", scratch.resolve("local"));
    set(LOCAL, "hive.downloaded.resources.dir", scratch.resolve("resources"));
    set(LOCAL, "hive.querylog.location", scratch.resolve("history"));
    // These would ask ZooKeeper or LLAP daemons.
    set(PINNED, "hive.lock.manager", "org.apache.hadoop.hive.ql.lockmgr.EmbeddedLockManager");
    set(PINNED, "hive.execution.mode", "container");
    set(PINNED, "hive.llap.execution.mode", "none");
    set(PINNED, "hive.llap.io.enabled", "false");
    // Transactional tables work, as on every production cluster.  See TransactionManagerChoice.
    set(DEFAULT, "hive.support.concurrency", "true");
    // These caches are static and keyed by write ids, which repeat after a reset.
    set(PINNED, "hive.query.results.cache.enabled", "false");
    set(PINNED, "hive.txn.acid.dir.cache.duration", "0");
    // One test's row counts must not shape another test's plans.
    set(PINNED, "hive.query.reexecution.stats.persist.scope", "query");
    // A UDF that hangs while it is folded into a constant must not keep the global compile lock.
    set(PINNED, "hive.driver.parallel.compilation", "true");
    // A passing test is silent.
    set(DEFAULT, "hive.session.silent", "true");
    set(PINNED, "hive.server2.logging.operation.enabled", "false");
  }

  private void jobs() {
    // Hive 3 and 4 run on Tez in production, though their built-in default is still mr.
    set(DEFAULT, "hive.execution.engine", "tez");

    // Each of these would start a child JVM through bin/hadoop.
    set(PINNED, "hive.exec.submitviachild", "false");
    set(PINNED, "hive.exec.submit.local.task.via.child", "false");
    set(PINNED, "hive.exec.mode.local.auto", "false");
    // Hive would start DistCp to move large files from hdfs to another store.
    set(PINNED, "hive.exec.copyfile.maxsize", Long.MAX_VALUE);
    // Tasks of different jobs would share Hive's static state, which a cluster keeps apart.
    set(PINNED, "hive.exec.parallel", "false");
    // These mergers would read no rows after a mapper that stopped at a LIMIT, whose static flag
    // only an ordinary mapper clears.
    set(PINNED, "hive.merge.orcfile.stripe.level", "false");
    set(PINNED, "hive.merge.rcfile.block.level", "false");
    // Hive sleeps this long between looks at a running job.
    set(PINNED, "hive.exec.counters.pull.interval", "1");
    // On mr, Hive would read a CSV file's header as a row.
    set(DEFAULT, "hive.query.lifetime.hooks", HeaderSkipping.class.getName());
    // On mr, Hive would skip the folders inside a table, in which Tez leaves the rows of a UNION.
    set(DEFAULT, "mapreduce.input.fileinputformat.input.dir.recursive", "true");
    // After a failed job Hive would fetch task logs over HTTP.
    set(PINNED, "hive.exec.show.job.failure.debug.info", "false");
    set(PINNED, "hive.exec.job.debug.capture.stacktraces", "false");
  }

  private void tez(Path work) {
    // Tez runs in this JVM, reads its shuffle from disk, and opens no port.
    set(PINNED, "tez.local.mode", "true");
    set(PINNED, "tez.local.mode.without.network", "true");
    set(PINNED, "tez.runtime.optimize.local.fetch", "true");
    set(PINNED, "tez.am.tez-ui.webservice.enable", "false");
    set(PINNED, "tez.ignore.lib.uris", "true");
    set(PINNED, "tez.staging-dir", work.resolve("tez/staging"));
    set(PINNED, "hive.user.install.directory", work.resolve("tez/install"));
    // Tasks take turns, so none may start before those that it reads from.
    set(PINNED, "tez.am.inline.task.execution.max-tasks", "1");
    set(
        PINNED,
        "tez.am.dag.scheduler.class",
        "org.apache.tez.dag.app.dag.impl.DAGSchedulerNaturalOrderControlled");
    set(PINNED, "tez.am.speculation.enabled", "false");
    // Tez tries a task four times, for faults of machines. Here it would fail four times.
    set(LOCAL, "tez.am.task.max.failed.attempts", "1");
    // Tez's own local mode would link each task's files into the user's working directory.
    set(PINNED, "tez.local.cache.root.folder", work);
    // The default sort buffer is 100 MB for each task. Under 16 MB, MERGE fails. Scripts
    // ask for buffers that fit a cluster's containers, and not this JVM.
    set(PINNED, "tez.runtime.io.sort.mb", "16");
    set(PINNED, "tez.runtime.unordered.output.buffer.size-mb", "16");
  }

  private void unset(String key) {
    all.add(new Change(LOCAL, key, null));
  }

  private void set(Rank rank, String key, Object value) {
    all.add(new Change(rank, key, value.toString()));
  }
}
