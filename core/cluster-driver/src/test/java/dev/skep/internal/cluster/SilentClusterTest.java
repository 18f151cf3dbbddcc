package dev.skep.internal.cluster;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Timeout.ThreadMode.SEPARATE_THREAD;

import com.klarna.hiverunner.HiveShell;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A relay stands between Skep and the server. It can swallow all traffic, and close nothing. */
@Timeout(value = 300, threadMode = SEPARATE_THREAD)
class SilentClusterTest {
  @RegisterExtension static final SharedCluster CLUSTER = new SharedCluster();

  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  private ServerSocket relay;
  private volatile boolean silent;

  @BeforeEach
  void listen() throws IOException {
    relay = new ServerSocket(0, 0, LOOPBACK);
    DriverCalls.inBackground(this::accept);
  }

  @AfterEach
  void stop() throws IOException {
    relay.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ";transportMode=http;httpPath=cliservice"})
  void givesUpOnAServerThatNeverAnswers(String options) {
    silent = true;

    assertThatThrownBy(builder(options, 1)::start)
        .hasMessageContainingAll("Cannot connect to", "no answer came in 1 s", "skep.jdbcTimeout");
  }

  @Test
  void givesUpOnAStatementAndOnTheCleanUpAndNamesWhatIsLeft() throws Exception {
    // The limit must exceed the five seconds for which the server holds back a status.
    HiveShell shell = builder("", 8).start();
    String database = shell.executeQuery("SELECT current_database()").get(0);
    silent = true;

    assertThatThrownBy(() -> shell.execute("SHOW TABLES"))
        .hasMessageContainingAll("Lost the connection", "no answer came in 8 s");
    assertThatThrownBy(shell::close).hasMessageContainingAll(database, "Drop them by hand");

    CLUSTER.asSomeoneElse("DROP DATABASE " + database + " CASCADE");
  }

  private HiveShell.Builder builder(String options, int seconds) {
    return CLUSTER
        .builder()
        .setting("skep.jdbcUrl", "jdbc:hive2://localhost:" + relay.getLocalPort() + "/" + options)
        .setting("skep.jdbcTimeout", Integer.toString(seconds));
  }

  private void accept() {
    int port = URI.create(CLUSTER.url().substring("jdbc:".length())).getPort();
    try {
      while (true) {
        Socket client = relay.accept();
        Socket server = new Socket(LOOPBACK, port);
        DriverCalls.inBackground(() -> pass(client, server));
        DriverCalls.inBackground(() -> pass(server, client));
      }
    } catch (IOException ignored) {
      // The test has ended.
    }
  }

  private void pass(Socket from, Socket to) {
    byte[] bytes = new byte[8192];
    try (to;
        InputStream input = from.getInputStream()) {
      for (int count = input.read(bytes); count >= 0; count = input.read(bytes)) {
        if (!silent) {
          to.getOutputStream().write(bytes, 0, count);
        }
      }
    } catch (IOException ignored) {
      // One side has closed its socket.
    }
  }
}
