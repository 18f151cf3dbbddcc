package dev.skep.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;

/** A loopback port that stands for a cluster, and that nothing may connect to. */
final class Tripwire implements AutoCloseable {
  private final ServerSocketChannel port = ServerSocketChannel.open();

  Tripwire() throws IOException {
    port.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0)).configureBlocking(false);
  }

  String address() {
    return "localhost:" + port.socket().getLocalPort();
  }

  void assertUntouched() throws IOException {
    try (SocketChannel visitor = port.accept()) {
      assertThat(visitor).as("a connection to the cluster").isNull();
    }
  }

  @Override
  public void close() throws IOException {
    port.close();
  }
}
