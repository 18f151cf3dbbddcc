package dev.skep.internal.engine;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.Map;
import org.apache.hadoop.hive.common.io.SessionStream;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hive.service.cli.HiveSQLException;
import org.apache.hive.service.cli.operation.ExecuteStatementOperation;
import org.apache.hive.service.cli.operation.OperationManager;
import org.apache.hive.service.cli.operation.SQLOperation;
import org.apache.hive.service.cli.session.HiveSession;

/** HiveServer2's operations, kept off the test's console and out of its logging set-up. */
final class Operations extends OperationManager {

  private final ByteArrayOutputStream errors = new ByteArrayOutputStream();

  /** What the last statement would have printed on standard error. */
  String printedErrors() {
    return errors.toString(Charset.defaultCharset());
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
    ExecuteStatementOperation operation =
        super.newExecuteStatementOperation(session, statement, overlay, async, timeout);
    if (operation instanceof SQLOperation) {
      // It has just pointed these at System.out and System.err. All of it is logged as well.
      SessionState state = session.getSessionState();
      SessionStream nowhere = new SessionStream(OutputStream.nullOutputStream());
      state.out = nowhere;
      state.info = nowhere;
      errors.reset();
      state.err = new SessionStream(errors);
      state.childOut = nowhere;
      state.childErr = nowhere;
    }
    return operation;
  }
}
