package dev.skep.internal.jdbc;

import static java.util.Objects.requireNonNull;

import dev.skep.table.internal.SqlNames;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.hive.service.cli.HandleIdentifier;
import org.apache.hive.service.cli.SessionHandle;
import org.apache.hive.service.rpc.thrift.TCLIService;
import org.apache.hive.service.rpc.thrift.TCancelOperationReq;
import org.apache.hive.service.rpc.thrift.TCancelOperationResp;
import org.apache.hive.service.rpc.thrift.TCloseOperationReq;
import org.apache.hive.service.rpc.thrift.TCloseOperationResp;
import org.apache.hive.service.rpc.thrift.TCloseSessionReq;
import org.apache.hive.service.rpc.thrift.TCloseSessionResp;
import org.apache.hive.service.rpc.thrift.TExecuteStatementReq;
import org.apache.hive.service.rpc.thrift.TExecuteStatementResp;
import org.apache.hive.service.rpc.thrift.TFetchOrientation;
import org.apache.hive.service.rpc.thrift.TFetchResultsReq;
import org.apache.hive.service.rpc.thrift.TFetchResultsResp;
import org.apache.hive.service.rpc.thrift.TGetInfoReq;
import org.apache.hive.service.rpc.thrift.TGetInfoResp;
import org.apache.hive.service.rpc.thrift.TGetInfoValue;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusReq;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusResp;
import org.apache.hive.service.rpc.thrift.TGetQueryIdReq;
import org.apache.hive.service.rpc.thrift.TGetQueryIdResp;
import org.apache.hive.service.rpc.thrift.TGetResultSetMetadataReq;
import org.apache.hive.service.rpc.thrift.TGetResultSetMetadataResp;
import org.apache.hive.service.rpc.thrift.THandleIdentifier;
import org.apache.hive.service.rpc.thrift.TOpenSessionReq;
import org.apache.hive.service.rpc.thrift.TOpenSessionResp;
import org.apache.hive.service.rpc.thrift.TOperationHandle;
import org.apache.hive.service.rpc.thrift.TOperationType;
import org.apache.hive.service.rpc.thrift.TProtocolVersion;
import org.apache.hive.service.rpc.thrift.TRowSet;
import org.apache.hive.service.rpc.thrift.TSessionHandle;
import org.apache.hive.service.rpc.thrift.TSetClientInfoReq;
import org.apache.hive.service.rpc.thrift.TSetClientInfoResp;
import org.apache.hive.service.rpc.thrift.TStatus;
import org.apache.hive.service.rpc.thrift.TStatusCode;
import org.apache.thrift.TApplicationException;
import org.apache.thrift.TBase;
import org.jspecify.annotations.Nullable;

/**
 * HiveServer2's Thrift interface, for one client. Hive's own would run statements on threads and
 * sessions of its own, past the sandbox's guards.
 */
@SuppressWarnings("NullAway") // Thrift marks required fields as nullable, and has checked them.
public final class ThriftService implements AutoCloseable {
  /** The newest that Hive's driver accepts. */
  static final TProtocolVersion PROTOCOL = TProtocolVersion.HIVE_CLI_SERVICE_PROTOCOL_V10;

  /** The driver reads this for {@code DatabaseMetaData}, and fails without it. */
  static final String NULLS_LAST = "hive.default.nulls.last";

  /** The calls behind {@code DatabaseMetaData}, which are all answered in the same way. */
  private static final String CATALOG_CALLS =
      "Get(TypeInfo|Catalogs|Schemas|Tables|TableTypes|Columns|Functions|PrimaryKeys|CrossReference)";

  private static final short ROWS_NOT_LOG = 0;

  private interface Step {
    void run() throws SQLException;
  }

  private final Supplier<SqlSession> opener;
  private final Map<TSessionHandle, SqlSession> sessions = new ConcurrentHashMap<>();
  private final Map<THandleIdentifier, Call> calls = new ConcurrentHashMap<>();

  public ThriftService(Supplier<SqlSession> opener) {
    this.opener = opener;
  }

  /**
   * This service as Thrift's interface, whose methods differ between Hive versions. Each goes to
   * {@link #catalog}, or to the method of its name here if there is one.
   */
  public TCLIService.Iface asInterface() {
    return (TCLIService.Iface)
        Proxy.newProxyInstance(
            TCLIService.class.getClassLoader(),
            new Class<?>[] {TCLIService.Iface.class},
            (proxy, method, arguments) -> {
              if (method.getName().matches(CATALOG_CALLS)) {
                Object response = method.getReturnType().getConstructor().newInstance();
                return catalog((TBase<?, ?>) arguments[0], (TBase<?, ?>) response);
              }
              try {
                return getClass()
                    .getMethod(method.getName(), method.getParameterTypes())
                    .invoke(this, arguments);
              } catch (NoSuchMethodException e) {
                throw new TApplicationException("Skep does not answer " + method.getName());
              } catch (InvocationTargetException e) {
                throw e.getTargetException();
              }
            });
  }

  public TOpenSessionResp OpenSession(TOpenSessionReq request) {
    TOpenSessionResp response = new TOpenSessionResp();
    response.setServerProtocolVersion(PROTOCOL);
    response.setStatus(attempt(() -> open(request, response)));
    return response;
  }

  private void open(TOpenSessionReq request, TOpenSessionResp response) {
    TSessionHandle handle = new SessionHandle(PROTOCOL).toTSessionHandle();
    SqlSession session = opener.get();
    sessions.put(handle, session);
    if (request.isSetConfiguration()) {
      request.getConfiguration().forEach((key, value) -> session.execute(statement(key, value)));
    }
    response.setSessionHandle(handle);
    response.setConfiguration(Map.of(NULLS_LAST, "true"));
  }

  /** The statement that does what one part of a client's URL asks for. */
  private static String statement(String key, String value) {
    return key.startsWith("use:")
        ? "USE " + SqlNames.quote(value)
        : "SET " + key.replaceFirst("^set:", "") + "=" + value;
  }

  public TCloseSessionResp CloseSession(TCloseSessionReq request) {
    return new TCloseSessionResp(attempt(() -> release(request.getSessionHandle())));
  }

  private void release(TSessionHandle handle) {
    SqlSession session = sessions.remove(handle);
    if (sessions.isEmpty()) {
      calls.values().forEach(Call::cancel);
      calls.clear();
    }
    if (session != null) {
      session.release();
    }
  }

  @Override
  public void close() {
    sessions.keySet().forEach(this::release);
  }

  public TGetInfoResp GetInfo(TGetInfoReq request) {
    TGetInfoResp response = new TGetInfoResp();
    response.setInfoValue(TGetInfoValue.stringValue(""));
    response.setStatus(
        attempt(
            () ->
                response.setInfoValue(
                    session(request.getSessionHandle()).info(request.getInfoType()))));
    return response;
  }

  public TExecuteStatementResp ExecuteStatement(TExecuteStatementReq request) {
    TExecuteStatementResp response = new TExecuteStatementResp();
    response.setStatus(attempt(() -> response.setOperationHandle(execute(request))));
    return response;
  }

  private TOperationHandle execute(TExecuteStatementReq request) throws SQLException {
    SqlSession session = session(request.getSessionHandle());
    if (request.getConfOverlaySize() > 0) {
      throw new SQLException("Skep takes no settings for a single statement. Use SET instead.");
    }
    Duration timeout = Duration.ofSeconds(request.getQueryTimeout());
    return register(
        new Call(() -> session.execute(request.getStatement()), timeout), !request.isRunAsync());
  }

  private TOperationHandle register(Call call, boolean await) throws SQLException {
    boolean hasRows = await && !call.result().names().isEmpty();
    THandleIdentifier id = new HandleIdentifier().toTHandleIdentifier();
    calls.put(id, call);
    return new TOperationHandle(id, TOperationType.EXECUTE_STATEMENT, hasRows);
  }

  public TGetOperationStatusResp GetOperationStatus(TGetOperationStatusReq request) {
    TGetOperationStatusResp response = new TGetOperationStatusResp();
    response.setStatus(attempt(() -> call(request.getOperationHandle()).report(response)));
    return response;
  }

  public TCancelOperationResp CancelOperation(TCancelOperationReq request) {
    return new TCancelOperationResp(attempt(() -> call(request.getOperationHandle()).cancel()));
  }

  public TCloseOperationResp CloseOperation(TCloseOperationReq request) {
    Call call = calls.remove(request.getOperationHandle().getOperationId());
    if (call != null) {
      call.cancel();
    }
    return new TCloseOperationResp(success());
  }

  public TGetResultSetMetadataResp GetResultSetMetadata(TGetResultSetMetadataReq request) {
    TGetResultSetMetadataResp response = new TGetResultSetMetadataResp();
    response.setStatus(
        attempt(() -> response.setSchema(call(request.getOperationHandle()).schema())));
    return response;
  }

  public TFetchResultsResp FetchResults(TFetchResultsReq request) {
    TFetchResultsResp response = new TFetchResultsResp();
    response.setStatus(attempt(() -> response.setResults(fetch(request))));
    return response;
  }

  private TRowSet fetch(TFetchResultsReq request) throws SQLException {
    Call call = call(request.getOperationHandle());
    return request.getFetchType() == ROWS_NOT_LOG
        ? call.fetch(
            request.getOrientation() == TFetchOrientation.FETCH_FIRST, request.getMaxRows())
        : new TRowSet(0, List.of());
  }

  private TBase<?, ?> catalog(TBase<?, ?> request, TBase<?, ?> response) {
    TStatus status =
        attempt(
            () -> {
              SqlSession session =
                  session(
                      (TSessionHandle)
                          requireNonNull(new ThriftFields(request).get("sessionHandle")));
              Call call = new Call(() -> session.catalog(request), Duration.ZERO);
              new ThriftFields(response).set("operationHandle", register(call, true));
            });
    new ThriftFields(response).set("status", status);
    return response;
  }

  public TGetQueryIdResp GetQueryId(TGetQueryIdReq request) {
    return new TGetQueryIdResp("");
  }

  public TSetClientInfoResp SetClientInfo(TSetClientInfoReq request) {
    return new TSetClientInfoResp(success());
  }

  private SqlSession session(TSessionHandle handle) throws SQLException {
    return stillOpen(sessions.get(handle));
  }

  private Call call(TOperationHandle handle) throws SQLException {
    return stillOpen(calls.get(handle.getOperationId()));
  }

  private static <T> T stillOpen(@Nullable T found) throws SQLException {
    if (found == null) {
      throw new SQLException("This connection has been closed, or its test has ended", "08003");
    }
    return found;
  }

  private static TStatus attempt(Step step) {
    try {
      step.run();
      return success();
    } catch (SQLException | RuntimeException e) {
      SQLException failure = Call.asSql(e);
      TStatus status = new TStatus(TStatusCode.ERROR_STATUS);
      status.setErrorMessage(failure.getMessage());
      status.setSqlState(failure.getSQLState());
      status.setErrorCode(failure.getErrorCode());
      return status;
    }
  }

  private static TStatus success() {
    return new TStatus(TStatusCode.SUCCESS_STATUS);
  }
}
