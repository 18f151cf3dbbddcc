package dev.skep.mapreduce.internal;

import dev.skep.mapreduce.types.Pair;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.mapred.OutputCollector;

/** Where a task's final output goes: a list in memory, or files that are read back. */
interface Destination extends OutputCollector<Object, Object> {
  /** Ends the writing and returns the pairs for the test to check. */
  List<Pair<Object, Object>> finish() throws IOException, InterruptedException;
}
