package dev.skep.hadoop.internal.job;

import org.apache.hadoop.mapred.TIPStatus;
import org.apache.hadoop.mapred.TaskID;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskCompletionEvent;
import org.apache.hadoop.mapreduce.TaskCompletionEvent.Status;
import org.apache.hadoop.mapreduce.TaskReport;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.util.StringUtils;
import org.jspecify.annotations.Nullable;

/** A task that has ended. Its times are in milliseconds of the epoch. */
record TaskRecord(
    TaskAttemptID id, long start, long end, Counters counters, @Nullable Throwable failure) {

  /** Hive and Pig parse a diagnostic as a stack trace. */
  String[] diagnostics() {
    return failure == null
        ? new String[0]
        : new String[] {"Error: " + StringUtils.stringifyException(failure)};
  }

  TaskReport report() {
    return failure == null
        ? report(1, "SUCCEEDED", TIPStatus.COMPLETE)
        : report(0, "FAILED", TIPStatus.FAILED);
  }

  TaskCompletionEvent event(int eventId) {
    return new TaskCompletionEvent(
        eventId,
        id,
        id.getTaskID().getId(),
        id.getTaskType() == TaskType.MAP,
        failure == null ? Status.SUCCEEDED : Status.FAILED,
        "");
  }

  private TaskReport report(float progress, String state, TIPStatus status) {
    return new TaskReport(
        TaskID.downgrade(id.getTaskID()),
        progress,
        state,
        diagnostics(),
        status,
        start,
        end,
        counters);
  }
}
