package dev.skep.internal.engine.session;

import dev.skep.internal.sql.HiveStatement;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;

/**
 * Diverts what a {@code dfs} command prints straight to {@code System.err}, until it is closed.
 * That is the only place where it says why it failed.
 */
final class StandardError implements AutoCloseable {

  private final PrintStream original = System.err;
  private final boolean diverted;

  StandardError(HiveStatement statement, OutputStream target) {
    diverted = statement instanceof HiveStatement.Dfs;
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
