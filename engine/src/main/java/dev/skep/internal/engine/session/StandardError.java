package dev.skep.internal.engine.session;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.regex.Pattern;

/**
 * Diverts what a {@code dfs} command prints straight to {@code System.err}, until it is closed.
 * That is the only place where it says why it failed.
 */
final class StandardError implements AutoCloseable {
  private static final Pattern DFS = Pattern.compile("(?i)dfs\\b");

  private final PrintStream original = System.err;
  private final boolean diverted;

  StandardError(String statement, OutputStream target) {
    diverted = DFS.matcher(statement).lookingAt();
    if (diverted) {
      Thread hive = Thread.currentThread();
      System.setErr(
          new PrintStream(
              new OutputStream() {
                @Override
                public void write(int b) throws IOException {
                  write(new byte[] {(byte) b}, 0, 1);
                }

                @Override
                public void write(byte[] bytes, int from, int length) throws IOException {
                  (Thread.currentThread().equals(hive) ? target : original)
                      .write(bytes, from, length);
                }
              }));
    }
  }

  @Override
  public void close() {
    if (diverted) {
      System.setErr(original);
    }
  }
}
