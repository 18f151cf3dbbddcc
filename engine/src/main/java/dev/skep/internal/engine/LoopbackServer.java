package dev.skep.internal.engine;

import dev.skep.internal.jdbc.SqlSession;
import dev.skep.internal.jdbc.ThriftService;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import javax.security.auth.login.LoginException;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.hive.service.auth.PlainSaslHelper;
import org.apache.hive.service.rpc.thrift.TCLIService;
import org.apache.thrift.TException;
import org.apache.thrift.TProcessor;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.transport.TSocket;
import org.apache.thrift.transport.TTransport;

/**
 * A Thrift server on a free port that only this machine can reach. Thrift's own servers leave their
 * clients' sockets open when they stop, and with them the threads that read those.
 */
public final class LoopbackServer implements AutoCloseable {
  private static final String HOST = "127.0.0.1";

  private interface Conversation {
    void hold(TTransport client) throws TException, LoginException;
  }

  private final ServerSocket listener;
  private final Set<Closeable> clients = ConcurrentHashMap.newKeySet();

  private LoopbackServer(Conversation conversation) {
    try {
      listener = new ServerSocket(0, 0, InetAddress.getAllByName(HOST)[0]);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot listen on " + HOST, e);
    }
    startDaemon(() -> accept(conversation));
  }

  /** Serves JDBC clients. As HiveServer2 does by default, it takes any user name and password. */
  public static LoopbackServer hiveServer2(Supplier<SqlSession> sessions) {
    return new LoopbackServer(
        client -> {
          try (ThriftService service = new ThriftService(sessions)) {
            answer(
                PlainSaslHelper.getPlainTransportFactory("NONE").getTransport(client),
                new TCLIService.Processor<>(service.asInterface()));
          }
        });
  }

  public static LoopbackServer metastore(ThriftHiveMetastore.Iface handler) {
    TProcessor processor = new ThriftHiveMetastore.Processor<>(handler);
    return new LoopbackServer(client -> answer(client, processor));
  }

  /** The host and the port. */
  public String address() {
    return HOST + ":" + listener.getLocalPort();
  }

  private void accept(Conversation conversation) {
    try {
      while (true) {
        Socket socket = listener.accept();
        clients.add(socket);
        startDaemon(() -> serve(socket, conversation));
      }
    } catch (IOException closed) {
      // This also catches a client that arrived while the server was closing.
      close();
    }
  }

  private void serve(Socket socket, Conversation conversation) {
    try (socket) {
      conversation.hold(new TSocket(socket));
    } catch (IOException | TException | LoginException | RuntimeException ignored) {
      // The client has left, or speaks another protocol. Either way it sees the socket close.
    } finally {
      clients.remove(socket);
    }
  }

  private static void answer(TTransport client, TProcessor processor) throws TException {
    TProtocol protocol = new TBinaryProtocol(client);
    while (client.isOpen()) {
      processor.process(protocol, protocol);
    }
  }

  private static void startDaemon(Runnable work) {
    Thread thread = new Thread(work, "skep-loopback");
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(listener);
    clients.forEach(IOUtils::closeQuietly);
  }
}
