package dev.skep.hadoop.internal.job;

import java.io.IOException;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.MapTask.MapOutputBuffer;

/** Hadoop's sort buffer, except that its spill thread does not outlive a task that fails. */
public final class SortBuffer<K, V> extends MapOutputBuffer<K, V> {
  @Override
  public void init(MapOutputCollector.Context context) throws IOException, ClassNotFoundException {
    JobThread.closeAtEnd(HadoopInternals.spillThread(this)::interrupt);
    super.init(context);
  }
}
