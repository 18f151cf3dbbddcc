package dev.skep.internal.engine;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tells which user is at the other end of a loopback connection, for a protocol that has no login.
 *
 * @param users the owner of each TCP socket that the system shows; empty if it shows none
 */
record SocketOwners(Map<Ports, String> users) {
  /** The ports of a socket. One that listens has 0 as its remote port. */
  record Ports(int local, int remote) {}

  /** A line of Linux's tables, for a socket that is established (01) or listens (0A). */
  private static final Pattern IN_TABLE =
      Pattern.compile(
          " *\\d+: \\w+:(?<local>\\w+) \\w+:(?<remote>\\w+) (01|0A)( +\\S+){3} +(?<user>\\d+) .*");

  /** The line in which lsof names a socket. */
  private static final Pattern IN_LSOF =
      Pattern.compile("n[^>]*:(?<local>\\d+)(->.*:(?<remote>\\d+))?");

  /** Asks the system for the sockets to and from a port. */
  static SocketOwners around(int port) throws IOException {
    List<String> table = new ArrayList<>();
    for (Path file : List.of(Path.of("/proc/net/tcp"), Path.of("/proc/net/tcp6"))) {
      if (Files.isReadable(file)) {
        table.addAll(Files.readAllLines(file));
      }
    }
    return table.isEmpty() ? fromLsof(port) : fromLinux(table);
  }

  static SocketOwners fromLinux(List<String> table) {
    Map<Ports, String> users = new HashMap<>();
    for (String line : table) {
      Matcher socket = IN_TABLE.matcher(line);
      if (socket.matches()) {
        users.put(ports(socket, 16), socket.group("user"));
      }
    }
    return new SocketOwners(users);
  }

  /** macOS has lsof. It prints each process's user, and then that process's sockets. */
  static SocketOwners fromLsof(int port) {
    Map<Ports, String> users = new HashMap<>();
    ProcessBuilder lsof = new ProcessBuilder("lsof", "-bnPw", "-Fun", "-iTCP:" + port);
    try (BufferedReader lines =
        lsof.redirectError(Redirect.DISCARD).start().inputReader(ISO_8859_1)) {
      String user = "";
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        Matcher socket = IN_LSOF.matcher(line);
        if (line.startsWith("u")) {
          user = line.substring(1);
        } else if (socket.matches()) {
          users.put(ports(socket, 10), user);
        }
      }
    } catch (IOException ignored) {
      // The system has no lsof, like Windows.
    }
    return new SocketOwners(users);
  }

  private static Ports ports(Matcher socket, int radix) {
    String remote = socket.group("remote");
    return new Ports(
        Integer.parseInt(socket.group("local"), radix),
        remote == null ? 0 : Integer.parseInt(remote, radix));
  }

  /** Whether the system knows who listens, and does not show the same user as the client. */
  boolean isAnotherUser(int serverPort, int clientPort) {
    String server = users.get(new Ports(serverPort, 0));
    return server != null && !server.equals(users.get(new Ports(clientPort, serverPort)));
  }
}
