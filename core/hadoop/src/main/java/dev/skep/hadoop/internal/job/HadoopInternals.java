package dev.skep.hadoop.internal.job;

import dev.skep.hadoop.internal.PrivateField;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.MapTask.MapOutputBuffer;
import org.apache.hadoop.mapred.Task;

/** All of this module's reflection into Hadoop's private parts. */
final class HadoopInternals {
  private static final PrivateField<Properties> PROPERTIES =
      new PrivateField<>(Configuration.class, "properties", Properties.class);
  private static final PrivateField<AtomicBoolean> TASK_DONE =
      new PrivateField<>(Task.class, "taskDone", AtomicBoolean.class);
  private static final PrivateField<Thread> SPILL_THREAD =
      new PrivateField<>(MapOutputBuffer.class, "spillThread", Thread.class);

  private HadoopInternals() {}

  /** Makes a configuration look empty, without copying it, until the result is run. */
  static Runnable hideSettings(Configuration conf) {
    Properties settings = settings(conf);
    PROPERTIES.set(conf, new Properties());
    return () -> PROPERTIES.set(conf, settings);
  }

  /** Returns the keys whose value is empty. Iterating over a configuration would copy it. */
  static List<String> keysOfEmptyValues(Configuration conf) {
    return settings(conf).entrySet().stream()
        .filter(entry -> "".equals(entry.getValue()))
        .map(entry -> entry.getKey().toString())
        .toList();
  }

  /** Lets the reporter thread of a task end. Hadoop stops it only after a success. */
  static void stopReporter(Task task) {
    TASK_DONE.get(task).set(true);
  }

  static Thread spillThread(MapOutputBuffer<?, ?> buffer) {
    return SPILL_THREAD.get(buffer);
  }

  private static Properties settings(Configuration conf) {
    // Hadoop drops the field, to load it again, whenever one of its classes adds default settings.
    synchronized (conf) {
      conf.size();
      return PROPERTIES.get(conf);
    }
  }
}
