package dev.skep.internal.cluster;

import static dev.skep.internal.cluster.HiveServer2Process.USER;

import dev.skep.hadoop.internal.LocalHadoop;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import org.apache.curator.test.InstanceSpec;
import org.apache.curator.test.TestingServer;
import org.apache.hadoop.hive.common.ZKDeRegisterWatcher;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.minikdc.MiniKdc;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hive.service.auth.HiveAuthFactory;
import org.apache.hive.service.cli.CLIService;
import org.apache.hive.service.cli.thrift.ThriftBinaryCLIService;
import org.apache.hive.service.cli.thrift.ThriftCLIService;
import org.apache.hive.service.cli.thrift.ThriftHttpCLIService;
import org.apache.hive.service.cli.thrift.ThriftHttpServlet;
import org.apache.hive.service.rpc.thrift.TCLIService;
import org.apache.kerby.kerberos.kerb.client.KrbClient;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.servlet.ServletContextHandler;
import org.eclipse.jetty.servlet.ServletHolder;
import org.eclipse.jetty.util.ssl.SslContextFactory;

/**
 * More ways in to the one HiveServer2, made of Hive's own Thrift services. It runs in the server's
 * JVM, and writes the files that a client needs into the working folder.
 */
final class ServerPorts {
  static final String HOST = "127.0.0.1";
  static final String PRINCIPAL = "hive/localhost@EXAMPLE.COM";
  static final String STORE_PASSWORD = "store-Secret9";

  private final Properties ports = new Properties();

  /** Chooses a port, which the tests find by its name. */
  int port(String name) throws IOException {
    while (!ports.containsKey(name)) {
      try (ServerSocket free = new ServerSocket(0, 0, InetAddress.getAllByName(HOST)[0])) {
        String port = String.valueOf(free.getLocalPort());
        if (!ports.containsValue(port)) {
          ports.setProperty(name, port);
        }
      }
    }
    return Integer.parseInt(ports.getProperty(name));
  }

  Properties all() {
    return ports;
  }

  /** Has the server announce itself in a ZooKeeper of its own. */
  void startZooKeeper(HiveConf conf) throws Exception {
    System.setProperty("zookeeper.admin.enableServer", "false");
    int port = port("zooKeeper");
    File data = Files.createDirectory(Path.of("zookeeper")).toAbsolutePath().toFile();
    new TestingServer(
            new InstanceSpec(
                data, port, 1, 1, false, 1, -1, -1, Map.of("clientPortAddress", HOST), HOST),
            false)
        .start();
    conf.setBoolean("hive.server2.support.dynamic.service.discovery", true);
    conf.setBoolean("hive.zookeeper.kerberos.enabled", false);
    conf.set("hive.zookeeper.quorum", HOST + ":" + port);
  }

  void open(CLIService hive, HiveConf plain) throws Exception {
    HiveConf tls = new HiveConf(plain);
    tls.setBoolean("hive.server2.use.SSL", true);
    tls.set("hive.server2.keystore.path", makeKeyStore());
    tls.set("hive.server2.keystore.password", STORE_PASSWORD);
    start(new ThriftBinaryCLIService(hive), tls, "tls");

    HiveConf kerberos = new HiveConf(plain);
    kerberos.set("hadoop.security.authentication", "kerberos");
    kerberos.set("hive.server2.authentication", "KERBEROS");
    kerberos.set("hive.server2.authentication.kerberos.principal", PRINCIPAL);
    kerberos.set("hive.server2.authentication.kerberos.keytab", startKdc());
    kerberos.set("hive.server2.thrift.sasl.qop", "auth-conf");
    UserGroupInformation.setConfiguration(kerberos);
    start(new ThriftBinaryCLIService(hive), kerberos, "kerberos");
    announceKerberos(kerberos);

    HiveConf http = new HiveConf(kerberos);
    http.set("hive.server2.authentication", "KERBEROS,CUSTOM");
    // Each request must then prove who sends it.
    http.setBoolean("hive.server2.thrift.http.cookie.auth.enabled", false);
    start(new LoopbackHttp(hive, port("https")), http, "http");
    // The services keep their login. Jobs would ask for the principal of a YARN that is not there.
    LocalHadoop.resetLogin();
  }

  private void start(ThriftCLIService service, HiveConf conf, String name) throws IOException {
    conf.setInt("hive.server2.thrift.port", port(name));
    conf.setInt("hive.server2.thrift.http.port", port(name));
    service.init(conf);
    service.start();
  }

  private static String makeKeyStore() throws Exception {
    String line =
        "keytool -genkeypair -keyalg EC -dname CN=localhost -ext san=dns:localhost,ip:127.0.0.1"
            + " -J-XX:TieredStopAtLevel=1 -keystore server.p12 -storepass "
            + STORE_PASSWORD;
    String[] command = line.split(" ", -1);
    command[0] = Path.of(System.getProperty("java.home"), "bin", command[0]).toString();
    Process keytool =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    if (keytool.waitFor() != 0) {
      throw new IllegalStateException("keytool failed");
    }
    return Path.of("server.p12").toAbsolutePath().toString();
  }

  /** Returns the server's keytab, and leaves the user a keytab and a ticket as kinit would. */
  private static String startKdc() throws Exception {
    Properties settings = MiniKdc.createConf();
    settings.setProperty(MiniKdc.KDC_BIND_ADDRESS, HOST);
    MiniKdc kdc = new MiniKdc(settings, new File("kdc").getAbsoluteFile());
    kdc.start();
    Files.copy(kdc.getKrb5conf().toPath(), Path.of("krb5.conf"));
    File servers = new File("hive.keytab").getAbsoluteFile();
    File users = new File("user.keytab");
    kdc.createPrincipal(servers, "hive/localhost");
    kdc.createPrincipal(users, USER);
    KrbClient kinit = new KrbClient(kdc.getKrb5conf().getParentFile());
    kinit.setKdcHost(HOST);
    kinit.setKdcTcpPort(kdc.getPort());
    kinit.setAllowUdp(false);
    kinit.init();
    kinit.storeTicket(kinit.requestTgt(USER + "@" + kdc.getRealm(), users), new File("ticket"));
    return servers.toString();
  }

  /** Publishes what a server that uses Kerberos does, in a namespace of its own. */
  private void announceKerberos(HiveConf conf) throws Exception {
    conf.set("hive.server2.zookeeper.namespace", "kerberos");
    conf.getZKConfig()
        .addServerInstanceToZooKeeper(
            "serverUri=localhost;sequence=",
            String.join(
                ";",
                "hive.server2.thrift.bind.host=localhost",
                "hive.server2.thrift.port=" + port("kerberos"),
                "hive.server2.authentication=KERBEROS",
                "hive.server2.authentication.kerberos.principal=" + PRINCIPAL),
            null,
            new ZKDeRegisterWatcher(conf.getZKConfig()));
  }

  /** Hive's HTTP service listens on every interface, so its servlet is given another server. */
  private static final class LoopbackHttp extends ThriftHttpCLIService {
    private final int tlsPort;

    LoopbackHttp(CLIService hive, int tlsPort) {
      super(hive);
      this.tlsPort = tlsPort;
    }

    @Override
    protected void initServer() {
      server = new Server();
      SslContextFactory.Server keys = new SslContextFactory.Server();
      keys.setKeyStorePath("server.p12");
      keys.setKeyStorePassword(STORE_PASSWORD);
      listen(new ServerConnector(server), portNum);
      listen(new ServerConnector(server, keys), tlsPort);
      try {
        hiveAuthFactory = new HiveAuthFactory(hiveConf, true);
        ServletContextHandler context = new ServletContextHandler();
        context.addServlet(
            new ServletHolder(
                new ThriftHttpServlet(
                    new TCLIService.Processor<>(this),
                    new TBinaryProtocol.Factory(),
                    UserGroupInformation.getLoginUser(),
                    null,
                    hiveAuthFactory,
                    hiveConf)),
            "/cliservice/*");
        server.setHandler(context);
        server.start();
      } catch (Exception e) {
        throw new IllegalStateException(e);
      }
    }

    private void listen(ServerConnector connector, int port) {
      connector.setHost(HOST);
      connector.setPort(port);
      server.addConnector(connector);
    }
  }
}
