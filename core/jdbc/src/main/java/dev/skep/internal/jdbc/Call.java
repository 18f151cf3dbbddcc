package dev.skep.internal.jdbc;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.skep.internal.sandbox.Result;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.hive.serde2.thrift.ColumnBuffer;
import org.apache.hadoop.hive.serde2.thrift.Type;
import org.apache.hive.service.cli.ColumnDescriptor;
import org.apache.hive.service.cli.TypeDescriptor;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusResp;
import org.apache.hive.service.rpc.thrift.TOperationState;
import org.apache.hive.service.rpc.thrift.TRowSet;
import org.apache.hive.service.rpc.thrift.TTableSchema;
import org.jspecify.annotations.Nullable;

/** A client's statement. It runs on a thread of its own, so that the client can cancel it. */
final class Call {
  /** The driver sends one request at a time, so its cancel waits for a look at the status. */
  private static final long STATUS_WAIT_MILLIS = 100;

  private final FutureTask<Result> task;
  private final long startNanos = System.nanoTime();
  private final Duration timeout;
  private volatile boolean timedOut;
  private int fetched;

  /** Starts {@code work}. A timeout of zero means none. */
  Call(Callable<Result> work, Duration timeout) {
    this.task = new FutureTask<>(work);
    this.timeout = timeout;
    Thread thread = new Thread(task, "skep-jdbc");
    thread.setDaemon(true);
    thread.start();
  }

  void cancel() {
    task.cancel(true);
  }

  /** Waits for the statement to end. */
  Result result() throws SQLException {
    try {
      return task.get();
    } catch (ExecutionException e) {
      throw asSql(e.getCause());
    } catch (CancellationException e) {
      throw new SQLException("The statement was cancelled", "01000", e);
    } catch (InterruptedException e) {
      cancel();
      Thread.currentThread().interrupt();
      throw new SQLException("Interrupted while waiting for Hive", e);
    }
  }

  /** Fills in how the statement stands, after a short wait for it to end. */
  void report(TGetOperationStatusResp status) {
    TOperationState state = awaitBriefly();
    status.setOperationState(state);
    if (state == TOperationState.RUNNING_STATE) {
      return;
    }
    try {
      Result result = result();
      status.setHasResultSet(!result.names().isEmpty());
      ChangedRows.set(status, result.changedRows());
    } catch (SQLException e) {
      status.setHasResultSet(false);
      status.setErrorMessage(e.getMessage());
      status.setSqlState(e.getSQLState());
      status.setErrorCode(e.getErrorCode());
    }
  }

  private TOperationState awaitBriefly() {
    try {
      task.get(STATUS_WAIT_MILLIS, MILLISECONDS);
      return TOperationState.FINISHED_STATE;
    } catch (ExecutionException e) {
      return TOperationState.ERROR_STATE;
    } catch (CancellationException e) {
      return timedOut ? TOperationState.TIMEDOUT_STATE : TOperationState.CANCELED_STATE;
    } catch (InterruptedException e) {
      cancel();
      Thread.currentThread().interrupt();
      return TOperationState.CANCELED_STATE;
    } catch (TimeoutException e) {
      if (!timeout.isZero() && System.nanoTime() - startNanos > timeout.toNanos()) {
        timedOut = true;
        cancel();
      }
      return TOperationState.RUNNING_STATE;
    }
  }

  TTableSchema schema() throws SQLException {
    Result result = result();
    TTableSchema schema = new TTableSchema(new ArrayList<>());
    for (int i = 0; i < result.names().size(); i++) {
      TypeDescriptor type = new TypeDescriptor(result.types().get(i));
      schema.addToColumns(
          new ColumnDescriptor(result.names().get(i), null, type, i + 1).toTColumnDesc());
    }
    return schema;
  }

  /** The next rows, or the first ones again. */
  synchronized TRowSet fetch(boolean fromStart, long maxRows) throws SQLException {
    Result result = result();
    int from = fromStart ? 0 : fetched;
    fetched = from + (int) Math.min(maxRows, result.rows().size() - from);
    List<@Nullable Object[]> rows = result.rows().subList(from, fetched);
    TRowSet rowSet = new TRowSet(from, new ArrayList<>());
    for (int i = 0; i < result.types().size(); i++) {
      ColumnBuffer column = new ColumnBuffer(Type.getType(result.types().get(i)));
      for (@Nullable Object[] row : rows) {
        column.addValue(row[i]);
      }
      rowSet.addToColumns(column.toTColumn());
    }
    return rowSet;
  }

  /** Keeps Hive's SQL state and error code, which data-access code may act on. */
  static SQLException asSql(@Nullable Throwable failure) {
    SQLException hive =
        ExceptionUtils.getThrowableList(failure).stream()
            .filter(SQLException.class::isInstance)
            .map(SQLException.class::cast)
            .findFirst()
            .orElse(null);
    String message = failure == null ? null : failure.getMessage();
    return hive == null
        ? new SQLException(message, "HY000", failure)
        : new SQLException(message, hive.getSQLState(), hive.getErrorCode(), failure);
  }
}
