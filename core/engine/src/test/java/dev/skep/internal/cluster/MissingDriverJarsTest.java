package dev.skep.internal.cluster;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.klarna.hiverunner.HiveShell;
import dev.skep.testing.OnDefaultHiveOnly;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import org.junit.jupiter.api.Test;

/** The other tests of clusters are in cluster-driver, which has the jars that this module lacks. */
@OnDefaultHiveOnly
class MissingDriverJarsTest {

  @Test
  void theErrorNamesTheArtifact() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 0, InetAddress.getAllByName("127.0.0.1")[0])) {
      String url =
          "jdbc:hive2://127.0.0.1:" + silent.getLocalPort() + "/;serviceDiscoveryMode=zooKeeper";

      assertThatThrownBy(HiveShell.builder().setting("skep.jdbcUrl", url)::start)
          .hasMessageEndingWith("Add the test dependency dev.skep:skep-cluster-driver.");
    }
  }
}
