package dev.skep.internal.engine.session;

import dev.skep.internal.sql.HiveStatement;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;

/**
 * Diverts what Hive prints straight to {@code System.err}, until it is closed. Only there does a
 * {@code dfs} command or a {@code TRANSFORM} program say why it failed, and {@code ANALYZE} reports
 * there from threads of its own. Other code's output passes through.
 */
final class StandardError implements AutoCloseable {
  private final PrintStream original = System.err;
  private final boolean diverted;

  StandardError(HiveStatement statement, OutputStream target) {
    diverted =
        statement instanceof HiveStatement.Dfs
            || (statement instanceof HiveStatement.Sql sql
                && !sql.root().find("TOK_TRANSFORM", "TOK_ANALYZE").isEmpty());
    if (diverted) {
      System.setErr(new PrintStream(new Switch(target, original)));
    }
  }

  @Override
  public void close() {
    if (diverted) {
      System.setErr(original);
    }
  }

  private static final class Switch extends OutputStream {
    private final OutputStream hives;
    private final OutputStream others;

    Switch(OutputStream hives, OutputStream others) {
      this.hives = hives;
      this.others = others;
    }

    @Override
    public void write(int b) throws IOException {
      write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
      String printer =
          StackWalker.getInstance()
              .walk(
                  frames ->
                      frames
                          .map(StackWalker.StackFrame::getClassName)
                          .filter(
                              name ->
                                  !name.equals(Switch.class.getName())
                                      && !name.matches("(java|sun|jdk)\\..*"))
                          .findFirst())
              .orElse("");
      (printer.startsWith("org.apache.hadoop.") ? hives : others).write(bytes, from, length);
    }
  }
}
