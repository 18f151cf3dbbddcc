package dev.skep.internal.engine.session;

import dev.skep.internal.engine.reflect.HivePrivates;
import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.StatementException;
import dev.skep.internal.settings.Setting;
import dev.skep.internal.version.HiveCalls;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hive.service.cli.FetchOrientation;
import org.apache.hive.service.cli.FetchType;
import org.apache.hive.service.cli.HiveSQLException;
import org.apache.hive.service.cli.OperationState;
import org.apache.hive.service.cli.RowSet;
import org.apache.hive.service.cli.operation.Operation;
import org.apache.hive.service.cli.operation.SQLOperation;
import org.apache.hive.service.cli.session.HiveSession;
import org.jspecify.annotations.Nullable;

/** Reads a finished operation's rows into memory. */
final class ResultFetcher {
  private static final int BATCH = 1_000;

  private ResultFetcher() {}

  static Result fetch(HiveSession session, Operation operation) throws HiveSQLException {
    if (operation.getStatus().getState() == OperationState.TIMEDOUT) {
      throw new StatementException(
          "Hive cancelled the statement, which ran past hive.query.timeout.seconds", null);
    }
    if (!operation.getHandle().hasResultSet()) {
      return Result.changed(HiveCalls.changedRows(operation));
    }
    List<FieldSchema> columns = columns(operation);
    return new Result(
        columns.stream().map(FieldSchema::getName).toList(),
        columns.stream().map(FieldSchema::getType).toList(),
        rows(session, operation));
  }

  private static List<FieldSchema> columns(Operation operation) throws HiveSQLException {
    if (operation instanceof SQLOperation sql) {
      return HivePrivates.resultColumns(sql);
    }
    return operation.getResultSetSchema().getColumnDescriptors().stream()
        .map(c -> new FieldSchema(c.getName(), c.getTypeName().toLowerCase(Locale.ROOT), null))
        .toList();
  }

  private static List<@Nullable Object[]> rows(HiveSession session, Operation operation)
      throws HiveSQLException {
    int limit = Setting.MAX_ROWS.countIn(session.getSessionConf()::get);
    List<@Nullable Object[]> rows = new ArrayList<>();
    RowSet batch;
    do {
      batch =
          session.fetchResults(
              operation.getHandle(), FetchOrientation.FETCH_NEXT, BATCH, FetchType.QUERY_OUTPUT);
      for (Object[] row : batch) {
        rows.add(row.clone()); // The row set reuses its array.
      }
      if (rows.size() > limit) {
        throw Result.tooManyRows(limit);
      }
    } while (batch.numRows() > 0);
    return rows;
  }
}
