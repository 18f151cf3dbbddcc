package dev.skep.vary;

import dev.skep.internal.sandbox.Result;
import dev.skep.internal.shell.Rerun;
import dev.skep.internal.shell.TestSession;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.script.Failure;
import dev.skep.script.Statement;
import dev.skep.vary.runs.RunRecorder;
import java.util.function.Supplier;

/** Records a varied run. */
record RecordedRun(RunRecorder recorder, VariedRun varied) implements Rerun.Listener {

  @Override
  public boolean sharesSetUp() {
    return true;
  }

  @Override
  public void started(TestSession session) {
    recorder.started(session);
    varied.started(session);
  }

  @Override
  public void setUpEnded() {
    recorder.setUpEnded();
    varied.setUpEnded();
  }

  @Override
  public Statement reached(Statement statement) {
    return recorder.reached(statement);
  }

  @Override
  public boolean goesOnAfter(Statement statement, Failure failure) {
    return recorder.goesOnAfter(statement, failure);
  }

  @Override
  public Result run(Statement statement, HiveStatement classified, Supplier<Result> hive) {
    return recorder.run(statement, classified, () -> varied.run(statement, classified, hive));
  }
}
