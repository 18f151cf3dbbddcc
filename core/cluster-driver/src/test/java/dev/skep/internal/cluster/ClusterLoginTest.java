package dev.skep.internal.cluster;

import static dev.skep.internal.cluster.HiveServer2Process.USER;
import static dev.skep.internal.cluster.ServerPorts.PRINCIPAL;
import static dev.skep.internal.cluster.ServerPorts.STORE_PASSWORD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.klarna.hiverunner.HiveShell;
import java.util.Map;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The transports and logins that real clusters use. */
class ClusterLoginTest {
  @RegisterExtension static final SharedCluster CLUSTER = new SharedCluster();

  private static final String KRB5_CONF = "java.security.krb5.conf";

  @BeforeAll
  static void useTheServersRealm() {
    System.setProperty(KRB5_CONF, CLUSTER.file("krb5.conf"));
  }

  @AfterAll
  static void forgetTheRealm() {
    System.clearProperty(KRB5_CONF);
  }

  @AfterEach
  void embeddedTestsInheritNoKerberos() throws Exception {
    assertThat(UserGroupInformation.isSecurityEnabled()).isFalse();
    assertThat(UserGroupInformation.getCurrentUser().hasKerberosCredentials()).isFalse();
  }

  private static String url(String port, String options) {
    return "jdbc:hive2://localhost:%s/default;%s"
        .formatted(CLUSTER.port(port), options)
        .replace("HTTP", "transportMode=http;httpPath=cliservice")
        .replace("KERBEROS", "principal=" + PRINCIPAL)
        .replace("DISCOVERY", "serviceDiscoveryMode=zooKeeper")
        .replace(
            "TLS",
            "ssl=true;sslTrustStore=%s;trustStorePassword=%s"
                .formatted(CLUSTER.file("server.p12"), STORE_PASSWORD));
  }

  private static HiveShell.Builder withKeytab(String url) {
    return HiveShell.builder()
        .setting("skep.jdbcUrl", url)
        .setting("skep.jdbcUser", USER)
        .setting("skep.jdbcKeytab", CLUSTER.file("user.keytab"));
  }

  private static void assertWorks(HiveShell.Builder builder) {
    try (HiveShell shell = builder.start()) {
      shell.execute("CREATE TABLE t (n INT)");

      assertThat(shell.executeQuery("SHOW TABLES")).containsExactly("t");
      assertThat(shell.executeQuery("SELECT logged_in_user(), n FROM prod.sale"))
          .containsExactly(USER + "\t7");
    }
  }

  @ParameterizedTest
  @CsvSource({"tls, TLS", "http, HTTP", "https, HTTP;TLS", "zooKeeper, DISCOVERY"})
  void withAPassword(String port, String options) {
    assertWorks(CLUSTER.builder().setting("skep.jdbcUrl", url(port, options)));
  }

  @ParameterizedTest
  @CsvSource({
    "kerberos, KERBEROS",
    "kerberos, principal=hive/_HOST@EXAMPLE.COM;saslQop=auth-conf",
    "https, HTTP;TLS;KERBEROS",
    "zooKeeper, DISCOVERY;zooKeeperNamespace=kerberos"
  })
  void withAKeytab(String port, String options) {
    assertWorks(withKeytab(url(port, options)));
  }

  @ParameterizedTest
  @CsvSource({
    "kerberos, KERBEROS",
    "http, HTTP;KERBEROS",
    "zooKeeper, DISCOVERY;zooKeeperNamespace=kerberos"
  })
  void withTheTicketThatKinitLeft(String port, String options) {
    try (ServerSession session = withTicketCache(url(port, options), "ticket")) {
      assertThat(session.list("SELECT logged_in_user()")).containsExactly(USER);
    }
  }

  private static ServerSession withTicketCache(String url, String file) {
    return new ServerSession(
        new ClusterLogin(
            Map.of("skep.jdbcUrl", url), Map.of("KRB5CCNAME", "FILE:" + CLUSTER.file(file))));
  }

  @ParameterizedTest
  @CsvSource({"kerberos, KERBEROS", "http, HTTP;KERBEROS"})
  void withNoTicketTheErrorSaysHowToGetOne(String port, String options) {
    assertThatThrownBy(() -> withTicketCache(url(port, options), "absent"))
        .hasMessageContaining("Run kinit, or set skep.jdbcUser and skep.jdbcKeytab");
  }

  @Test
  void aWrongKeytabOrPrincipalIsNamed() {
    String url = url("kerberos", "KERBEROS");

    assertThatThrownBy(withKeytab(url).setting("skep.jdbcUser", "bob")::start)
        .hasMessageContaining("does not let bob log in with " + CLUSTER.file("user.keytab"));
    assertThatThrownBy(withKeytab(url.replace("=hive/", "=other/"))::start)
        .hasMessageContaining("check the URL's principal");
    assertThatThrownBy(withKeytab(url).setting("skep.jdbcKeytab", CLUSTER.file("absent"))::start)
        .hasMessage("skep.jdbcKeytab: cannot read " + CLUSTER.file("absent"));
  }

  @ParameterizedTest
  @CsvSource({
    "tls, ssl=true, sslTrustStore",
    "https, HTTP;ssl=true, sslTrustStore",
    "tls, TLS-mistyped, password of the URL",
    "zooKeeper, DISCOVERY;zooKeeperNamespace=absent, absent"
  })
  void aConnectionThatFailsSaysWhyAndShowsNoSecret(String port, String options, String reason) {
    assertThatThrownBy(CLUSTER.builder().setting("skep.jdbcUrl", url(port, options))::start)
        .hasMessageContaining(reason)
        .hasMessageNotContainingAny(STORE_PASSWORD, HiveServer2Process.PASSWORD)
        .hasNoCause();
  }
}
