package dev.skep.internal.engine.session;

import dev.skep.internal.engine.adapter.HiveAdapter;
import dev.skep.internal.sql.HiveStatement;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.Map;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hive.service.cli.HiveSQLException;
import org.apache.hive.service.cli.OperationHandle;
import org.apache.hive.service.cli.OperationState;
import org.apache.hive.service.cli.operation.ExecuteStatementOperation;
import org.apache.hive.service.cli.operation.HiveCommandOperation;
import org.apache.hive.service.cli.operation.Operation;
import org.apache.hive.service.cli.operation.OperationManager;
import org.apache.hive.service.cli.operation.SQLOperation;
import org.apache.hive.service.cli.session.HiveSession;

/** HiveServer2's operations, kept off the test's console and out of its logging set-up. */
final class Operations extends OperationManager {

  private final ByteArrayOutputStream errors = new ByteArrayOutputStream();

  private final ByteArrayOutputStream diverted = new ByteArrayOutputStream();

  /** What the last statement has printed on the session's error stream. */
  String printedErrors() {
    return errors.toString(Charset.defaultCharset());
  }

  /** What the last statement would have printed on {@code System.err}. */
  String divertedErrors() {
    return diverted.toString(Charset.defaultCharset());
  }

  /** Collects what {@code statement} prints on {@code System.err}. */
  StandardError divertErrors(HiveStatement statement) {
    diverted.reset();
    return new StandardError(statement, diverted);
  }

  /** A failed SET prints its reason among its results, which are deleted as it closes. */
  @Override
  public void closeOperation(OperationHandle handle) throws HiveSQLException {
    Operation operation = getOperation(handle);
    if (operation instanceof HiveCommandOperation
        && operation.getStatus().getState() == OperationState.ERROR) {
      SessionState state = operation.getParentSession().getSessionState();
      try {
        Files.copy(state.getTmpOutputFile().toPath(), errors);
        Files.copy(state.getTmpErrOutputFile().toPath(), errors);
      } catch (IOException e) {
        throw new HiveSQLException(e);
      }
    }
    super.closeOperation(handle);
  }

  /** Started without {@code init}, which would add an appender to the user's log4j. */
  @Override
  public STATE getServiceState() {
    return STATE.STARTED;
  }

  @Override
  public ExecuteStatementOperation newExecuteStatementOperation(
      HiveSession session,
      String statement,
      Map<String, String> overlay,
      boolean async,
      long timeout)
      throws HiveSQLException {
    errors.reset();
    ExecuteStatementOperation operation =
        super.newExecuteStatementOperation(session, statement, overlay, async, timeout);
    if (operation instanceof SQLOperation) {
      // It has just pointed the session's streams at System.out and System.err. All of it is logged
      // as well.
      HiveAdapter.installed().redirectOutput(session.getSessionState(), errors);
    }
    return operation;
  }
}
