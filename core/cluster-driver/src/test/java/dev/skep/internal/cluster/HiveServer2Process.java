package dev.skep.internal.cluster;

import com.klarna.hiverunner.HiveShell;
import java.io.IOException;
import java.io.StringReader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import javax.security.sasl.AuthenticationException;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hive.service.auth.PasswdAuthenticationProvider;
import org.apache.hive.service.server.HiveServer2;

/** Hive's own HiveServer2 in a second JVM, on loopback. It ends when its standard input does. */
public final class HiveServer2Process implements AutoCloseable {
  static final String USER = "ann";
  static final String PASSWORD = "right-Horse7";

  private final Process process;
  private final Properties ports = new Properties();

  HiveServer2Process(Path folder) throws IOException {
    Path log = folder.resolve("server.log");
    Files.writeString(
        folder.resolve("log4j2.properties"),
        """
        appender.err.type = Console
        appender.err.name = err
        appender.err.target = SYSTEM_ERR
        rootLogger = WARN, err
        """);
    process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Djava.io.tmpdir=" + folder,
                "-Dlog4j2.configurationFile=log4j2.properties",
                "-cp",
                System.getProperty("java.class.path"),
                HiveServer2Process.class.getName())
            .directory(folder.toFile())
            .redirectError(log.toFile())
            .start();
    if (process.inputReader().readLine() == null) {
      throw new IllegalStateException("HiveServer2 did not start:\n" + Files.readString(log));
    }
    ports.load(new StringReader(Files.readString(folder.resolve("ports"))));
  }

  String url() {
    return "jdbc:hive2://" + ServerPorts.HOST + ":" + port("plain") + "/default";
  }

  /** One of the ports that {@link ServerPorts} names. */
  String port(String name) {
    return ports.getProperty(name);
  }

  @Override
  public void close() throws IOException, InterruptedException {
    process.getOutputStream().close();
    if (!process.waitFor(10, TimeUnit.SECONDS)) {
      process.destroyForcibly();
    }
  }

  public static void main(String[] arguments) {
    // Either way the JVM halts, as HiveServer2's shutdown hooks would wait for its clients.
    try {
      serve();
      System.out.println("ready");
      int unused = System.in.read();
    } catch (Throwable e) {
      e.printStackTrace();
      Runtime.getRuntime().halt(1);
    }
    Runtime.getRuntime().halt(0);
  }

  private static void serve() throws Exception {
    ServerPorts ports = new ServerPorts();
    // A shell that stays open lends the server its metastore, warehouse and job runner.
    HiveConf conf = new HiveConf(HiveShell.builder().start().getHiveConf());
    conf.set("hive.server2.thrift.bind.host", ServerPorts.HOST);
    conf.setInt("hive.server2.thrift.port", ports.port("plain"));
    conf.set("hive.server2.authentication", "CUSTOM");
    conf.set("hive.server2.custom.authentication.class", OneUser.class.getName());
    // The binary transport reads it from a configuration of its own.
    System.setProperty("hive.server2.custom.authentication.class", OneUser.class.getName());
    conf.set("hive.txn.manager", "org.apache.hadoop.hive.ql.lockmgr.DbTxnManager");
    conf.setBoolean("hive.server2.enable.doAs", false);
    conf.setInt("hive.server2.webui.port", 0);
    conf.set("hive.server2.long.polling.timeout", "200ms");
    conf.setBoolean("hive.scheduled.queries.executor.enabled", false);
    conf.setBoolean("hive.privilege.synchronizer", false);
    conf.setBoolean("hive.zookeeper.killquery.enable", false);
    conf.set("hive.notification.event.poll.interval", "0s");
    ports.startZooKeeper(conf);
    HiveServer2 server = new HiveServer2();
    server.init(conf);
    server.start();
    // Each service has bound its port by the time that it has started.
    ports.open(server.getCliService(), conf);
    try (Writer file = Files.newBufferedWriter(Path.of("ports"))) {
      ports.all().store(file, null);
    }
  }

  public static final class OneUser implements PasswdAuthenticationProvider {
    @Override
    public void Authenticate(String user, String password) throws AuthenticationException {
      if (!user.equals(USER) || !password.equals(PASSWORD)) {
        throw new AuthenticationException("Not " + user + " with " + password);
      }
    }
  }
}
