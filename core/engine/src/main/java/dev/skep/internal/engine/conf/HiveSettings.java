package dev.skep.internal.engine.conf;

import static dev.skep.internal.engine.conf.HiveSettings.Rank.DEFAULT;
import static dev.skep.internal.engine.conf.HiveSettings.Rank.LOCAL;
import static dev.skep.internal.engine.conf.HiveSettings.Rank.PINNED;

import dev.skep.hadoop.internal.LocalHadoop;
import dev.skep.internal.engine.adapter.HiveAdapter;
import dev.skep.internal.engine.adapter.MetastoreAdapter;
import dev.skep.internal.engine.folders.EngineFolders;
import dev.skep.internal.engine.metastore.MetastoreDriver;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Every Hive and Tez setting that Skep changes, each with its reason. */
final class HiveSettings {

  static final String RESOURCE_FOLDER = "hive.downloaded.resources.dir";

  /** Who may change a setting. */
  enum Rank {
    /** Site files and tests. */
    DEFAULT,
    /** Tests only: a site file's value describes a cluster. */
    LOCAL,
    /** Nobody: another value would reach outside the sandbox, or break how Skep runs Hive. */
    PINNED
  }

  /** A null value removes the key. */
  record Change(Rank rank, String key, @Nullable String value) {}

  private final List<Change> all = new ArrayList<>();

  private HiveSettings() {}

  static List<Change> of(EngineFolders folders) {
    HiveSettings table = new HiveSettings();
    table.metastore(folders.sandbox());
    table.localFiles(folders);
    table.server(folders.sandbox(), folders.scratch());
    table.jobs();
    table.tez(folders.scratch());
    return List.copyOf(table.all);
  }

  private void metastore(Path sandbox) {
    // The embedded metastore, and no other. It reads most settings under two names.
    set(PINNED, "hive.metastore.uris", "");
    set(PINNED, "metastore.thrift.uris", "");
    set(PINNED, "hive.metastore.ds.connection.url.hook", "");
    set(PINNED, "metastore.ds.connection.url.hook", "");
    set(PINNED, "javax.jdo.option.ConnectionURL", MetastoreDriver.URL);
    set(PINNED, "javax.jdo.option.ConnectionDriverName", MetastoreDriver.class.getName());
    set(PINNED, "javax.jdo.option.ConnectionUserName", "APP");
    // The schema is Hive's own, complete, and must stay as it is for a reset to work.
    set(PINNED, "datanucleus.schema.autoCreateAll", "false");
    set(LOCAL, "hive.metastore.schema.verification", "false");
    // This puts Skep's stores in front of Hive's.
    set(
        PINNED,
        MetastoreAdapter.PROXY_SETTING,
        HiveAdapter.installed().metastore().proxyClass().getName());
    // A caching store would outlive a reset, and no other catalog exists.
    set(PINNED, "metastore.rawstore.impl", "org.apache.hadoop.hive.metastore.ObjectStore");
    set(PINNED, "metastore.catalog.default", "hive");
    // Tables live in the test's folder.
    set(LOCAL, "hive.metastore.warehouse.dir", sandbox.resolve("warehouse"));
    // A site file's other spellings would win. Even an empty external folder makes CTAS fail.
    unset("metastore.warehouse.dir");
    unset("metastore.warehouse.external.dir");
    unset("hive.metastore.warehouse.external.dir");
    // The reporter of metrics writes a file, and would outlive the test.
    set(PINNED, "hive.metastore.metrics.enabled", "false");
    set(PINNED, "metastore.metrics.enabled", "false");
    // Hive 3 would start its cleaners, on threads that keep the JVM alive.
    // The comma is an empty list, where Hadoop would drop an empty value.
    set(PINNED, "metastore.task.threads.always", ",");
    // No call to an embedded metastore is helped by waiting two seconds and trying again.
    set(DEFAULT, "hive.hmshandler.retry.attempts", "1");
    set(DEFAULT, "hive.hmshandler.retry.interval", "0ms");
    set(DEFAULT, "hive.metastore.failure.retries", "0");
  }

  /** Hive writes to these, and deletes some, without the file system that guards real files. */
  private void localFiles(EngineFolders folders) {
    set(PINNED, LocalHadoop.OWN_FOLDER, folders.root());
    Path scratch = folders.scratch();
    set(PINNED, "hive.exec.local.scratchdir", scratch.resolve("session"));
    set(PINNED, RESOURCE_FOLDER, scratch.resolve("resources"));
    set(PINNED, "hive.querylog.location", scratch.resolve("history"));
    set(PINNED, "hive.server2.logging.operation.log.location", scratch.resolve("operations"));
    set(PINNED, "hive.service.metrics.file.location", scratch.resolve("metrics.json"));
    set(PINNED, "metastore.metrics.file.location", scratch.resolve("metrics.json"));
    set(PINNED, "hive.druid.basePersistDirectory", scratch.resolve("druid"));
  }

  private void server(Path sandbox, Path scratch) {
    // Suites use this as their own scratch folder.
    set(LOCAL, "hadoop.tmp.dir", sandbox.resolve("tmp"));
    // Hive's working files stay out of /tmp/hive, which other JVMs share.
    set(LOCAL, "hive.exec.scratchdir", scratch.resolve("shared"));
    // Rows would come back in a form that only a JDBC driver unpacks.
    set(PINNED, "hive.server2.thrift.resultset.serialize.in.tasks", "false");
    // These would ask ZooKeeper or LLAP daemons.
    set(PINNED, "hive.lock.manager", "org.apache.hadoop.hive.ql.lockmgr.EmbeddedLockManager");
    set(PINNED, "hive.execution.mode", "container");
    set(PINNED, "hive.llap.execution.mode", "none");
    set(PINNED, "hive.llap.io.enabled", "false");
    // Transactional tables work, as on every production cluster.  See TransactionManagerChoice.
    set(DEFAULT, "hive.support.concurrency", "true");
    // Statements take turns, so a lock that one waits for will not be given up. Hive would wait for
    // 100 minutes.
    set(LOCAL, "hive.lock.numretries", "4");
    set(LOCAL, "hive.lock.sleep.between.retries", "100ms");
    // The longest pause between looks at a compaction. By default the first is two seconds.
    set(LOCAL, "hive.compactor.wait.timeout", "100");
    // The one compaction worker also takes the requests that name a pool.
    set(PINNED, "metastore.compactor.worker.pool.timeout", "0s");
    // These caches are static and keyed by write ids, which repeat after a reset.
    set(PINNED, "hive.query.results.cache.enabled", "false");
    set(PINNED, "hive.txn.acid.dir.cache.duration", "0");
    // One test's row counts must not shape another test's plans.
    set(PINNED, "hive.query.reexecution.stats.persist.scope", "query");
    set(PINNED, "hive.metastore.aggregate.stats.cache.enabled", "false");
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

    // On mr, Hive would skip the folders inside a table, in which Tez leaves the rows of a UNION.
    set(DEFAULT, "mapreduce.input.fileinputformat.input.dir.recursive", "true");
    // After a failed job Hive would fetch task logs over HTTP.
    set(PINNED, "hive.exec.show.job.failure.debug.info", "false");
    set(PINNED, "hive.exec.job.debug.capture.stacktraces", "false");
  }

  private void tez(Path scratch) {
    // Tez runs in this JVM, reads its shuffle from disk, and opens no port.
    set(PINNED, "tez.local.mode", "true");
    set(PINNED, "tez.local.mode.without.network", "true");
    set(PINNED, "tez.runtime.optimize.local.fetch", "true");
    set(PINNED, "tez.am.tez-ui.webservice.enable", "false");
    set(PINNED, "tez.ignore.lib.uris", "true");
    set(PINNED, "tez.staging-dir", scratch.resolve("tez/staging"));
    set(PINNED, "hive.user.install.directory", scratch.resolve("tez/install"));
    // Tasks take turns, so none may start before those that it reads from.
    set(PINNED, "tez.am.inline.task.execution.max-tasks", "1");
    set(
        PINNED,
        "tez.am.dag.scheduler.class",
        "org.apache.tez.dag.app.dag.impl.DAGSchedulerNaturalOrderControlled");
    set(PINNED, "tez.am.speculation.enabled", "false");
    // Hive 3 sizes a map join's memory by its small table, so a test's few rows spill to disk,
    // which fails on decimals. Hive 4 has this kind of join off by default.
    set(DEFAULT, "hive.mapjoin.hybridgrace.hashtable", "false");
    // Tez tries a task four times, for faults of machines. Here it would fail four times.
    set(LOCAL, "tez.am.task.max.failed.attempts", "1");
    // Tez's own local mode would link each task's files into the user's working directory.
    set(PINNED, "tez.local.cache.root.folder", scratch);
    // Tez would leave a drawing of each DAG there.
    set(PINNED, "tez.generate.debug.artifacts", "false");
    // Scripts ask for buffers that fit a cluster's containers, and not this JVM. These are taken
    // from the heap as they fill.
    set(PINNED, "tez.runtime.io.sort.mb", "100");
    set(PINNED, "tez.runtime.pipelined.sorter.lazy-allocate.memory", "true");
    set(PINNED, "tez.runtime.unordered.output.buffer.size-mb", "16");
    set(PINNED, "tez.runtime.unordered.output.max-per-buffer.size-bytes", 1 << 20);
  }

  private void unset(String key) {
    all.add(new Change(LOCAL, key, null));
  }

  private void set(Rank rank, String key, Object value) {
    all.add(new Change(rank, key, value.toString()));
  }
}
