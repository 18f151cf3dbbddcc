package dev.skep.internal.engine;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Tells which user is at the other end of a loopback connection, for a protocol that has no login.
 *
 * @param table the lines of Linux's tables of TCP sockets, or none on another system
 */
record SocketOwners(List<String> table) {
  private static final int LOCAL = 1;
  private static final int REMOTE = 2;
  private static final int STATE = 3;
  private static final int USER = 7;

  private static final String ESTABLISHED = "01";
  private static final String LISTENING = "0A";

  static SocketOwners now() throws IOException {
    List<String> table = new ArrayList<>();
    for (Path file : List.of(Path.of("/proc/net/tcp"), Path.of("/proc/net/tcp6"))) {
      if (Files.isReadable(file)) {
        table.addAll(Files.readAllLines(file));
      }
    }
    return new SocketOwners(table);
  }

  /** Whether the system knows who listens, and does not show the same user as the client. */
  boolean isAnotherUser(int serverPort, int clientPort) {
    Optional<String> server = owner(serverPort, 0, LISTENING);
    return server.isPresent() && !server.equals(owner(clientPort, serverPort, ESTABLISHED));
  }

  private Optional<String> owner(int localPort, int remotePort, String state) {
    String local = ":%04X".formatted(localPort);
    String remote = ":%04X".formatted(remotePort);
    return table.stream()
        .map(line -> line.strip().split("\\s+", -1))
        .filter(cells -> cells.length > USER && cells[STATE].equals(state))
        .filter(cells -> cells[LOCAL].endsWith(local) && cells[REMOTE].endsWith(remote))
        .map(cells -> cells[USER])
        .findFirst();
  }
}
