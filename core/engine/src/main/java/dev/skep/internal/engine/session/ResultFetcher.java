package dev.skep.internal.engine.session;

import static java.util.Objects.requireNonNullElse;

import dev.skep.internal.engine.adapter.HiveAdapter;
import dev.skep.internal.engine.reflect.HivePrivates;
import dev.skep.internal.engine.result.CapturedRows;
import dev.skep.internal.engine.result.RowCapture;
import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.StatementException;
import dev.skep.internal.settings.Setting;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.IDriver;
import org.apache.hadoop.hive.ql.session.SessionState;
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
    if (HivePrivates.state(operation) == OperationState.TIMEDOUT) {
      throw new StatementException(
          "Hive cancelled the statement, which ran past hive.query.timeout.seconds", null);
    }
    if (!operation.getHandle().hasResultSet()) {
      return Result.changed(HiveAdapter.installed().changedRows(operation));
    }
    List<FieldSchema> columns = columns(operation);
    List<String> names = columns.stream().map(FieldSchema::getName).toList();
    List<String> types = columns.stream().map(FieldSchema::getType).toList();
    int limit = Setting.MAX_ROWS.countIn(session.getSessionConf()::get);
    if (operation instanceof SQLOperation sql && HivePrivates.driver(sql).isFetchingTable()) {
      return new Result(
          names, types, new CapturedRows(objects(session, HivePrivates.driver(sql), limit), types));
    }
    return new Result(names, types, rowSets(session, operation, limit));
  }

  /** The columns of an operation's result, of which nothing is fetched. */
  static Result withoutRows(Operation operation) throws HiveSQLException {
    List<FieldSchema> columns =
        operation.getHandle().hasResultSet() ? columns(operation) : List.of();
    return new Result(
        columns.stream().map(FieldSchema::getName).toList(),
        columns.stream().map(FieldSchema::getType).toList(),
        List.of());
  }

  /** Fetches what {@link RowCapture} has made of a query's rows. */
  private static List<?> objects(HiveSession session, IDriver driver, int limit)
      throws HiveSQLException {
    List<Object> rows = new ArrayList<>();
    // Reading may run the user's SerDes and functions, which look for the session.
    SessionState.setCurrentSessionState(session.getSessionState());
    try {
      driver.setMaxRows(BATCH);
      int before;
      do {
        before = rows.size();
      } while (driver.getResults(rows) && rows.size() > before && rows.size() <= limit);
    } catch (IOException | RuntimeException e) {
      throw new HiveSQLException("Reading the result failed: " + e.getMessage(), e);
    } finally {
      SessionState.detachSession();
    }
    if (rows.size() > limit) {
      throw Result.tooManyRows(limit);
    }
    return rows;
  }

  /** HiveServer2's own schema of a query drops what is inside nested types. */
  private static List<FieldSchema> columns(Operation operation) throws HiveSQLException {
    if (operation instanceof SQLOperation sql) {
      return requireNonNullElse(HivePrivates.driver(sql).getSchema().getFieldSchemas(), List.of());
    }
    return operation.getResultSetSchema().getColumnDescriptors().stream()
        .map(c -> new FieldSchema(c.getName(), c.getTypeName().toLowerCase(Locale.ROOT), null))
        .toList();
  }

  /** Fetches the output of a command, or of a request for metadata. */
  private static List<@Nullable Object[]> rowSets(
      HiveSession session, Operation operation, int limit) throws HiveSQLException {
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
