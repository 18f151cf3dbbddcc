package dev.skep.internal.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import com.klarna.hiverunner.HiveShell;
import dev.skep.hadoop.internal.Folders;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * Two test JVMs at once, as Surefire forks them: in one project, with one temporary folder, and
 * with a cluster's site files in reach.
 */
@EnabledOnOs(OS.LINUX)
class GuestJvmTest {
  private static final String PAUSED = "Paused in ";

  @TempDir Path root;

  @Test
  void theyHarmNothingLeaveNothingSayNothingAndExit() throws Exception {
    Path project = Files.createDirectory(root.resolve("project"));
    // In the POSIX locale, Java cannot name a file with an accent.
    boolean accents = System.getProperty("sun.jnu.encoding").equals("UTF-8");
    Path temporary = Files.createDirectory(root.resolve(accents ? "Zoë temp" : "Zoe temp"));
    Path decoy = Files.createDirectory(root.resolve("decoy"));
    Path precious = Files.createDirectories(decoy.resolve("warehouse/t")).resolve("data");
    Files.writeString(precious, "7\n");
    List<Process> forks = new ArrayList<>();
    List<Path> engineFolders = new ArrayList<>();

    try (Tripwire cluster = new Tripwire()) {
      Path conf = writeSiteFiles(decoy, cluster.address());
      ProcessBuilder byClassPath = fork("mr", conf + File.pathSeparator, temporary);
      ProcessBuilder byEnvironment = fork("tez", "", temporary);
      byEnvironment
          .environment()
          .putAll(Map.of("HIVE_HOME", root.toString(), "HADOOP_CONF_DIR", conf.toString()));
      byEnvironment
          .command()
          .addAll(
              1,
              List.of(
                  "-Dhive.metastore.uris=thrift://" + cluster.address(),
                  "-Djavax.jdo.option.ConnectionURL=jdbc:derby:"
                      + decoy
                      + "/metastore_db;create=true"));
      for (ProcessBuilder fork : List.of(byClassPath, byEnvironment)) {
        forks.add(fork.directory(project.toFile()).start());
      }
      for (Process fork : forks) {
        String firstLine = fork.inputReader(UTF_8).readLine();
        assertThat(firstLine).startsWith(PAUSED);
        engineFolders.add(Path.of(firstLine.substring(PAUSED.length())));
        assertThat(listeningPorts(fork)).isEmpty();
      }
      for (Process fork : forks) {
        fork.getOutputStream().close();
      }
      for (Process fork : forks) {
        assertThat(fork.waitFor(2, MINUTES)).as("the JVM exits").isTrue();
        assertThat(fork.inputReader(UTF_8).lines()).isEmpty();
        assertThat(fork.exitValue()).isZero();
      }
      cluster.assertUntouched();
    } finally {
      forks.forEach(Process::destroyForcibly);
    }

    assertThat(engineFolders).doesNotHaveDuplicates().noneMatch(Files::exists);
    assertThat(project).isEmptyDirectory();
    assertThat(temporary).isEmptyDirectory();
    try (var files = Files.walk(decoy)) {
      assertThat(files).allMatch(precious::startsWith);
    }
    assertThat(precious).hasContent("7");
  }

  private Path writeSiteFiles(Path decoy, String cluster) throws IOException {
    Path conf = Files.createDirectory(root.resolve("conf"));
    Map<String, String> files =
        Map.of(
            "hive-site.xml",
            """
            hive.exec.default.partition.name=from_site_file
            javax.jdo.option.ConnectionURL=jdbc:derby:DECOY/metastore_db;create=true
            javax.jdo.option.ConnectionUserName=hive
            javax.jdo.option.ConnectionPassword=example
            datanucleus.schema.autoCreateAll=true
            hive.metastore.uris=thrift://CLUSTER
            hive.metastore.rawstore.impl=org.apache.hadoop.hive.metastore.cache.CachedStore
            hive.metastore.sasl.enabled=true
            hive.metastore.warehouse.dir=DECOY/warehouse
            hive.metastore.warehouse.external.dir=DECOY/external
            hive.metastore.metrics.enabled=true
            hive.service.metrics.file.location=DECOY/metrics.json
            hive.exec.scratchdir=DECOY/scratch
            hive.querylog.location=DECOY/history
            hive.session.history.enabled=true
            hive.zookeeper.quorum=CLUSTER
            hive.support.concurrency=true
            hive.server2.authentication=KERBEROS
            hive.server2.tez.initialize.default.sessions=true
            hive.prewarm.enabled=true
            hive.tez.container.size=4096
            hive.execution.mode=llap
            """,
            "hiveserver2-site.xml",
            "metastore.warehouse.dir=DECOY/warehouse",
            "metastore-site.xml",
"""
metastore.thrift.uris=thrift://CLUSTER
javax.jdo.option.ConnectionURL=jdbc:derby:DECOY/metastore_db;create=true
""",
            "hivemetastore-site.xml",
            "hive.metastore.uris=thrift://CLUSTER",
            "core-site.xml",
            """
            fs.defaultFS=hdfs://CLUSTER
            hadoop.tmp.dir=DECOY/tmp
            """,
            "mapred-site.xml",
            "mapreduce.framework.name=yarn",
            "yarn-site.xml",
            "yarn.resourcemanager.address=CLUSTER",
            "tez-site.xml",
            "tez.lib.uris=hdfs://CLUSTER/tez.tar.gz");
    for (Map.Entry<String, String> file : files.entrySet()) {
      Configuration site = new Configuration(false);
      file.getValue()
          .replace("DECOY", decoy.toString())
          .replace("CLUSTER", cluster)
          .lines()
          .map(line -> line.split("=", 2))
          .forEach(setting -> site.set(setting[0], setting[1]));
      try (OutputStream out = Files.newOutputStream(conf.resolve(file.getKey()))) {
        site.writeXml(out);
      }
    }
    return conf;
  }

  private ProcessBuilder fork(String engine, String firstOnClassPath, Path temporary) {
    ProcessBuilder fork =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Djava.io.tmpdir=" + temporary,
            "-ea",
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-cp",
            firstOnClassPath + System.getProperty("java.class.path"),
            Fork.class.getName(),
            engine);
    fork.environment().put("HADOOP_USER_NAME", "build agent");
    return fork.redirectErrorStream(true);
  }

  private static List<String> listeningPorts(Process process) throws IOException {
    Path proc = Path.of("/proc", Long.toString(process.pid()));
    List<String> open = new ArrayList<>();
    for (Path descriptor : Folders.entries(proc.resolve("fd"))) {
      try {
        open.add(Files.readSymbolicLink(descriptor).toString());
      } catch (NoSuchFileException ignored) {
        // It has just been closed.
      }
    }
    List<String> ports = new ArrayList<>();
    for (Path table : List.of(proc.resolve("net/tcp"), proc.resolve("net/tcp6"))) {
      for (String socket : Files.exists(table) ? Files.readAllLines(table) : List.<String>of()) {
        String[] fields = socket.strip().split("\\s+", -1);
        if (fields[3].equals("0A") && open.contains("socket:[" + fields[9] + "]")) {
          ports.add(fields[1]);
        }
      }
    }
    return ports;
  }

  /** A test that passes, and then a task that hangs as the JVM ends. */
  static final class Fork {
    private Fork() {}

    public static void main(String[] arguments) throws Exception {
      String engine = arguments[0];
      HiveShell shell = HiveShell.builder().setting(OnBothEngines.ENGINE, engine).start();
      OnBothEngines.createNumbers(shell);
      Functions.create(shell, "boom", Functions.Throw.class);
      Functions.create(shell, "hang", Hang.class);
      shell.execute(
          """
          CREATE TABLE p (e STRING) PARTITIONED BY (d INT) STORED AS ORC TBLPROPERTIES ('transactional'='true');
          MSCK REPAIR TABLE p;
          INSERT INTO p SELECT '${hiveconf:hive.execution.engine}', b.n FROM t a LEFT JOIN t b ON a.n = b.n + 2
          """);

      System.out.println(PAUSED + shell.getBaseDir().getParent());
      assertThat(System.in.read()).isNegative();

      OnBothEngines.assertRows(shell, "SHOW PARTITIONS p", "d=1", "d=from_site_file");
      OnBothEngines.assertRows(shell, "SELECT e, count(*) FROM p GROUP BY e", engine + ",3");
      shell.execute("CREATE TEMPORARY TABLE u AS SELECT n FROM t EXCEPT SELECT n + 1 FROM t");
      OnBothEngines.assertRows(shell, "SELECT sum(n) FROM u", "1");
      OnBothEngines.assertFails(shell, "SELECT sum(boom(n)) FROM t", "no number like 1");
      // A client that the test makes itself goes where the system properties send it.
      System.clearProperty("hive.metastore.uris");
      System.clearProperty("javax.jdo.option.ConnectionURL");
      for (Configuration own : List.of(new HiveConf(), MetastoreConf.newMetastoreConf())) {
        try (HiveMetaStoreClient metastore = new HiveMetaStoreClient(own)) {
          assertThat(metastore.getAllTables("default")).containsExactly("p", "t");
        }
      }

      Hang.Gate gate = Hang.arm();
      Thread stuck =
          new Thread(
              () ->
                  assertThatIllegalStateException()
                      .isThrownBy(() -> shell.execute("SELECT sum(hang(n)) FROM t")));
      stuck.start();
      gate.awaitCall();
      shell.close();
    }
  }
}
