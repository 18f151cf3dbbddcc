package dev.skep.cli.diff;

import dev.skep.internal.shell.JobOutcome;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.sql.internal.statement.Effects;
import dev.skep.table.Table;
import dev.skep.table.schema.Column;
import dev.skep.vary.runs.RunRecorder;
import dev.skep.yaml.internal.format.Check;
import dev.skep.yaml.internal.format.ExpectedOutput;
import dev.skep.yaml.internal.run.RunObserver;
import dev.skep.yaml.internal.run.TestRun;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Records a job's exit code and output, and a result such as that of {@code SET key}. Such text
 * often holds paths and times, so it is recorded only where the test checks it.
 */
final class CheckedText implements RunObserver {
  private final RunRecorder recorder;
  private final boolean holdsToExpect;

  /** The last result so far, if it is one that the recorder leaves out. */
  private @Nullable Table unrecordedResult;

  /** Only if the run is held to the test's expectations can an exit code count as its output. */
  CheckedText(RunRecorder recorder, boolean holdsToExpect) {
    this.recorder = recorder;
    this.holdsToExpect = holdsToExpect;
  }

  @Override
  public void after(Step step, Table result) {
    HiveStatement statement = step.classified();
    boolean hasResult =
        statement instanceof HiveStatement.Command
            ? !result.rows().isEmpty()
            : !result.columns().isEmpty();
    if (hasResult) {
      boolean isRecorded =
          statement instanceof HiveStatement.Sql sql && new Effects(sql).returnsData();
      unrecordedResult = isRecorded ? null : result;
    }
  }

  @Override
  public void finished(TestRun run) {
    for (Check check : run.test().checks()) {
      if (check.subject() instanceof Check.OfResult && unrecordedResult != null) {
        recorder.addPrinted(
            check.place().toString(), "the checked result", unrecordedResult, false);
      }
    }
    ExpectedOutput expected = run.test().output();
    if (expected != null) {
      run.lastJob().ifPresent(job -> recordJob(expected, job));
    }
  }

  private void recordJob(ExpectedOutput expected, JobOutcome job) {
    Table code = column("code", Stream.of(job.exitCode()));
    // Like an expected error, it is what the test is about.
    boolean isOutput =
        holdsToExpect && expected.exitCode() != 0 && job.exitCode() == expected.exitCode();
    recorder.addPrinted(expected.place().toString(), "the job's exit code", code, isOutput);
    recordStream("stdout", expected.stdout(), job.stdout());
    recordStream("stderr", expected.stderr(), job.stderr());
  }

  private void recordStream(String stream, ExpectedOutput.@Nullable Text checked, String printed) {
    if (checked != null) {
      Table rows =
          checked.isPart()
              ? column("contains", Stream.of(checked.matches(printed)))
              : column("line", Stream.of(printed.split("\n")));
      recorder.addPrinted(checked.place().toString(), "the job's " + stream, rows, false);
    }
  }

  private static Table column(String name, Stream<?> values) {
    return Table.of(
        List.of(Column.of(name, "string")),
        values.<List<?>>map(value -> List.of(value.toString())).toList());
  }
}
