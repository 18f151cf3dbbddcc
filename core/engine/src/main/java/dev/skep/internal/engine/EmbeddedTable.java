package dev.skep.internal.engine;

import dev.skep.hadoop.internal.Lease;
import dev.skep.internal.engine.fixture.FixtureWriter;
import dev.skep.internal.sandbox.FixtureRow;
import dev.skep.internal.sandbox.WritableTable;
import dev.skep.table.schema.Column;
import java.time.ZoneId;
import java.util.List;

/** A table of the embedded engine, which takes its rows on Hive's thread. */
final class EmbeddedTable implements WritableTable {

  private final EmbeddedSandbox sandbox;
  private final Lease hadoop;
  private final FixtureWriter writer;

  EmbeddedTable(EmbeddedSandbox sandbox, Lease hadoop, String database, String table) {
    this.sandbox = sandbox;
    this.hadoop = hadoop;
    this.writer = sandbox.onSession(conf -> FixtureWriter.of(conf, database, table));
  }

  @Override
  public List<Column> columns() {
    return writer.columns();
  }

  @Override
  public ZoneId timeZone() {
    return sandbox.conf().getLocalTimeZone();
  }

  @Override
  public void insert(List<FixtureRow> rows) {
    try {
      var unused = sandbox.onSession(conf -> writer.insert(conf, rows));
    } finally {
      // The writer has reported a refused write, and the next statement must not be blamed for it.
      var unused = hadoop.takeRefusal();
    }
  }
}
