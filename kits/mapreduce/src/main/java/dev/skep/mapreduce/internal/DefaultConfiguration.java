package dev.skep.mapreduce.internal;

import dev.skep.hadoop.internal.JdkAccess;
import dev.skep.hadoop.internal.log.EngineLog;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;

/** Hadoop's settings, parsed once: their XML takes far longer to read than a test takes to run. */
public final class DefaultConfiguration {
  private static final JobConf PARSED = startHadoop();

  private DefaultConfiguration() {}

  public static Configuration newConfiguration() {
    var conf = new JobConf(PARSED);
    conf.setClassLoader(Thread.currentThread().getContextClassLoader());
    return conf;
  }

  private static JobConf startHadoop() {
    JdkAccess.open();
    EngineLog.install();
    return new JobConf();
  }
}
