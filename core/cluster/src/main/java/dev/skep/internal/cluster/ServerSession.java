package dev.skep.internal.cluster;

import static java.util.Objects.requireNonNull;

import dev.skep.hadoop.internal.PrivateField;
import dev.skep.internal.jdbc.ChangedRows;
import dev.skep.internal.jdbc.DriverPrivates;
import dev.skep.internal.jdbc.ThriftFields;
import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.StatementException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.apache.hive.jdbc.HiveConnection;
import org.apache.hive.service.cli.ColumnDescriptor;
import org.apache.hive.service.cli.RowSet;
import org.apache.hive.service.cli.RowSetFactory;
import org.apache.hive.service.cli.TableSchema;
import org.apache.hive.service.cli.TypeDescriptor;
import org.apache.hive.service.cli.TypeQualifiers;
import org.apache.hive.service.rpc.thrift.TCLIService;
import org.apache.hive.service.rpc.thrift.TCancelOperationReq;
import org.apache.hive.service.rpc.thrift.TCloseOperationReq;
import org.apache.hive.service.rpc.thrift.TExecuteStatementReq;
import org.apache.hive.service.rpc.thrift.TExecuteStatementResp;
import org.apache.hive.service.rpc.thrift.TFetchOrientation;
import org.apache.hive.service.rpc.thrift.TFetchResultsReq;
import org.apache.hive.service.rpc.thrift.TFetchResultsResp;
import org.apache.hive.service.rpc.thrift.TGetInfoReq;
import org.apache.hive.service.rpc.thrift.TGetInfoResp;
import org.apache.hive.service.rpc.thrift.TGetInfoType;
import org.apache.hive.service.rpc.thrift.TGetInfoValue;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusReq;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusResp;
import org.apache.hive.service.rpc.thrift.TGetResultSetMetadataReq;
import org.apache.hive.service.rpc.thrift.TGetResultSetMetadataResp;
import org.apache.hive.service.rpc.thrift.TOperationHandle;
import org.apache.hive.service.rpc.thrift.TSessionHandle;
import org.apache.hive.service.rpc.thrift.TStatus;
import org.apache.hive.service.rpc.thrift.TStatusCode;
import org.apache.thrift.TBase;
import org.apache.thrift.TException;
import org.apache.thrift.transport.TTransport;
import org.jspecify.annotations.Nullable;

/** One session on the cluster. It sends what it is given, unchecked and with no substitution. */
final class ServerSession implements AutoCloseable {
  private static final int BATCH = 1_000;

  private final ClusterLogin cluster;
  private final DriverCalls calls;
  private final HiveConnection connection;
  private final TCLIService.Iface client;
  private final TSessionHandle session;

  ServerSession(ClusterLogin cluster) {
    this.cluster = cluster;
    this.calls = cluster.logIn();
    this.connection = cluster.connect(calls);
    this.client = calls.through(DriverPrivates.client(connection), TCLIService.Iface.class);
    this.session = DriverPrivates.session(connection);
  }

  /** The {@code hivevar} variables that the URL sets. */
  Map<String, String> variables() {
    return DriverPrivates.parameters(connection).getHiveVars();
  }

  /** Runs one of Skep's own short statements to its end, even if the caller is interrupted. */
  Result ask(String sql) {
    return run(sql, Map.of(), Integer.MAX_VALUE, () -> false);
  }

  /** The first column of what {@link #ask} gives. */
  List<String> list(String sql) {
    return ask(sql).rows().stream().map(row -> String.valueOf(row[0])).toList();
  }

  /** The session's value for one of Hive's settings. */
  Optional<String> setting(String key) {
    if (!key.matches("[\\w.-]+")) {
      return Optional.empty();
    }
    String name = "hiveconf:" + key;
    try {
      return Optional.of(String.join("\n", list("SET " + name)))
          .filter(answer -> answer.startsWith(name + "="))
          .map(answer -> answer.substring(name.length() + 1));
    } catch (StatementException undefined) {
      return Optional.empty();
    }
  }

  /**
   * Runs a statement.
   *
   * @param settings apply to this statement alone
   * @param cancelled is asked between looks at the running statement
   */
  Result run(String sql, Map<String, String> settings, int maxRows, BooleanSupplier cancelled) {
    TExecuteStatementReq request = new TExecuteStatementReq(session, sql);
    request.setRunAsync(true);
    settings.forEach(request::putToConfOverlay);
    if (sql.contains("${")) {
      // The text that was checked must be the text that runs.
      request.putToConfOverlay(RemoteSettings.SUBSTITUTE, "false");
    }
    try {
      TExecuteStatementResp response = client.ExecuteStatement(request);
      verify(response.getStatus());
      return finish(requireNonNull(response.getOperationHandle()), maxRows, cancelled);
    } catch (TException e) {
      throw lost(e);
    }
  }

  /** Passes on a request such as {@code TGetTablesReq}. Thrift gives these no common type. */
  Result catalog(TBase<?, ?> request, DatabaseAliases aliases) {
    ThriftFields fields = new ThriftFields(request);
    fields
        .all()
        .forEach(
            (field, value) -> {
              if (field.endsWith("chemaName") && value instanceof String name) {
                fields.set(field, aliases.resolve(name.toLowerCase(Locale.ROOT)));
              }
            });
    fields.set("sessionHandle", session);
    String method = request.getClass().getSimpleName().replaceAll("^T|Req$", "");
    try {
      Object answer =
          TCLIService.Iface.class.getMethod(method, request.getClass()).invoke(client, request);
      ThriftFields response = new ThriftFields((TBase<?, ?>) answer);
      verify((TStatus) requireNonNull(response.get("status")));
      return finish(
          (TOperationHandle) requireNonNull(response.get("operationHandle")),
          Integer.MAX_VALUE,
          () -> false);
    } catch (ReflectiveOperationException | TException e) {
      throw lost(e);
    }
  }

  TGetInfoValue info(TGetInfoType type) {
    try {
      TGetInfoResp response = client.GetInfo(new TGetInfoReq(session, type));
      verify(response.getStatus());
      return requireNonNull(response.getInfoValue());
    } catch (TException e) {
      throw lost(e);
    }
  }

  private Result finish(TOperationHandle operation, int maxRows, BooleanSupplier cancelled)
      throws TException {
    try {
      TGetOperationStatusResp status = await(operation, cancelled);
      return status.isHasResultSet() || operation.isHasResultSet()
          ? fetch(operation, maxRows, cancelled)
          : Result.changed(ChangedRows.of(status));
    } finally {
      client.CloseOperation(new TCloseOperationReq(operation));
    }
  }

  private TGetOperationStatusResp await(TOperationHandle operation, BooleanSupplier cancelled)
      throws TException {
    while (true) {
      stopIf(cancelled, operation);
      // The server holds this request back while the statement runs, for up to five seconds.
      TGetOperationStatusResp status =
          client.GetOperationStatus(new TGetOperationStatusReq(operation));
      verify(status.getStatus());
      switch (requireNonNull(status.getOperationState())) {
        case INITIALIZED_STATE, PENDING_STATE, RUNNING_STATE -> {}
        case FINISHED_STATE -> {
          return status;
        }
        case ERROR_STATE ->
            throw refusal(status.getErrorMessage(), status.getSqlState(), status.getErrorCode());
        default -> throw refusal("The server ended it: " + status.getOperationState(), null, 0);
      }
    }
  }

  private void stopIf(BooleanSupplier cancelled, TOperationHandle operation) throws TException {
    if (cancelled.getAsBoolean()) {
      client.CancelOperation(new TCancelOperationReq(operation));
      throw new IllegalStateException("Interrupted while waiting for " + cluster);
    }
  }

  private Result fetch(TOperationHandle operation, int maxRows, BooleanSupplier cancelled)
      throws TException {
    TGetResultSetMetadataResp metadata =
        client.GetResultSetMetadata(new TGetResultSetMetadataReq(operation));
    verify(metadata.getStatus());
    List<ColumnDescriptor> columns = new TableSchema(metadata.getSchema()).getColumnDescriptors();
    List<@Nullable Object[]> rows = new ArrayList<>();
    RowSet batch;
    do {
      stopIf(cancelled, operation);
      TFetchResultsResp response =
          client.FetchResults(new TFetchResultsReq(operation, TFetchOrientation.FETCH_NEXT, BATCH));
      verify(response.getStatus());
      batch = RowSetFactory.create(response.getResults(), connection.getProtocol());
      batch.forEach(row -> rows.add(row.clone())); // The row set reuses its array.
      if (rows.size() > maxRows) {
        throw Result.tooManyRows(maxRows);
      }
    } while (batch.numRows() > 0);
    return new Result(
        columns.stream().map(ColumnDescriptor::getName).toList(),
        columns.stream().map(column -> type(column.getTypeDescriptor())).toList(),
        rows);
  }

  /** A nested type comes as its bare kind, such as {@code array}. */
  private static String type(TypeDescriptor type) {
    String name = type.getTypeName().toLowerCase(Locale.ROOT);
    TypeQualifiers size = type.getTypeQualifiers();
    return switch (type.getType()) {
      case DECIMAL_TYPE -> name + "(" + size.getPrecision() + "," + size.getScale() + ")";
      case CHAR_TYPE, VARCHAR_TYPE -> name + "(" + size.getCharacterMaximumLength() + ")";
      default -> name;
    };
  }

  private void verify(@Nullable TStatus status) {
    requireNonNull(status, "Thrift requires a status in each response");
    if (status.getStatusCode() != TStatusCode.SUCCESS_STATUS
        && status.getStatusCode() != TStatusCode.SUCCESS_WITH_INFO_STATUS) {
      throw refusal(status.getErrorMessage(), status.getSqlState(), status.getErrorCode());
    }
  }

  private StatementException refusal(@Nullable String message, @Nullable String state, int code) {
    String whole = cluster.hide(String.valueOf(message));
    String reason = whole.replaceAll("\n\t(at |\\.\\.\\. ).*", "");
    return StatementException.fromHive(reason.strip(), new SQLException(whole, state, code));
  }

  private IllegalStateException lost(Exception cause) {
    return cluster.failure("Lost the connection to", cause);
  }

  @Override
  public void close() {
    try {
      calls.call(
          () -> {
            connection.close();
            return true;
          });
    } catch (Exception e) {
      // The driver closes its socket even if the server refuses, and with it the session ends. A
      // driver that still waits for an answer has not got that far.
      if (calls.timedOut()) {
        DriverCalls.inBackground(
            new PrivateField<>(HiveConnection.class, "transport", TTransport.class).get(connection)
                ::close);
      }
    }
  }
}
