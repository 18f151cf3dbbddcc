package dev.skep.hadoop.internal.job;

import java.util.List;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.JobStatus;

/** A job that has ended, and those of its tasks that ran. */
record JobRecord(JobStatus status, Counters counters, List<TaskRecord> tasks) {}
