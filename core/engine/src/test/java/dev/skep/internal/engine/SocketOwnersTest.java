package dev.skep.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import org.junit.jupiter.api.Test;

class SocketOwnersTest {
  private static final SocketOwners LINUX =
      SocketOwners.fromLinux(
          """
          sl  local_address rem_address   st tx_queue rx_queue tr tm->when retrnsmt   uid  timeout inode
          0: 0100007F:1000 00000000:0000 0A 00000000:00000000 00:00000000 00000000  1000        0 11
          1: 0100007F:2001 0100007F:1000 01 00000000:00000000 00:00000000 00000000  1000        0 12
          2: 0100007F:1000 0100007F:2002 01 00000000:00000000 00:00000000 00000000  1000        0 13
          3: 0100007F:2002 0100007F:1000 01 00000000:00000000 00:00000000 00000000  1001        0 14
          """
              .lines()
              .toList());

  @Test
  void onlyAClientThatIsShownAsTheServersUserPasses() {
    assertThat(LINUX.isAnotherUser(0x1000, 0x2001)).isFalse();
    assertThat(LINUX.isAnotherUser(0x1000, 0x2002)).isTrue();
    assertThat(LINUX.isAnotherUser(0x1000, 0x2003)).isTrue();
  }

  @Test
  void lsofShowsTheSame() throws IOException {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    try (ServerSocket server = new ServerSocket(0, 0, loopback);
        Socket client = new Socket(loopback, server.getLocalPort())) {
      int port = server.getLocalPort();
      SocketOwners owners = SocketOwners.fromLsof(port);
      assumeFalse(owners.users().isEmpty(), "lsof is not installed");

      assertThat(owners.isAnotherUser(port, client.getLocalPort())).isFalse();
      assertThat(owners.isAnotherUser(port, client.getLocalPort() + 1)).isTrue();
    }
  }

  @Test
  void aSystemWithNoTableTellsNothing() {
    assertThat(SocketOwners.fromLinux(List.of()).isAnotherUser(0x1000, 0x2002)).isFalse();
  }
}
