package dev.skep.pig.internal.engine;

import dev.skep.hadoop.internal.LocalHadoop;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.pig.impl.util.PropertiesUtil;

/** The properties that Pig runs with. */
final class PigProperties {
  /**
   * Pig copies its properties dozens of times for each job. Most of Hadoop's defaults are for the
   * servers and stores of a cluster, which nothing here reads.
   */
  private static final Pattern FOR_A_CLUSTER =
      Pattern.compile(
          "(adl|ftp|ha|ipc|net|nfs|rpc|s3|yarn|hadoop\\.(caller|http|kerberos|registry|rpc|security|shell|ssl|zk)"
              + "|fs\\.(AbstractFileSystem|abfss?|adl|azure|ftp|gs|s3a|viewfs|wasbs?)"
              + "|mapreduce\\.(jobhistory|outputcommitter\\.factory\\.scheme|shuffle|job\\.end-notification))\\..*");

  private static final Map<String, String> HADOOP_DEFAULTS = hadoopDefaults();

  private PigProperties() {}

  /** Hadoop's defaults, then Pig's and the system's, then the test's, then those of the sandbox. */
  static Properties of(Map<String, String> ofTest, Path files, Path work) {
    Properties properties = new Properties();
    properties.putAll(HADOOP_DEFAULTS);
    PropertiesUtil.loadDefaultProperties(properties);
    properties.putAll(ofTest);
    properties.putAll(LocalHadoop.settings(files, work, Boolean.getBoolean("skep.stockHadoop")));
    properties.put("hadoop.tmp.dir", work.toString());
    properties.put("pig.temp.dir", work.toString());
    // Pig would report to a cluster's timeline server, and log failures to a file.
    properties.put("pig.ats.enabled", "false");
    properties.remove("pig.logfile");
    return properties;
  }

  private static Map<String, String> hadoopDefaults() {
    Configuration conf = new JobConf(false);
    conf.addResource("core-default.xml");
    conf.addResource("mapred-default.xml");
    Map<String, String> defaults = new HashMap<>();
    conf.forEach(entry -> defaults.put(entry.getKey(), entry.getValue()));
    defaults.keySet().removeIf(FOR_A_CLUSTER.asMatchPredicate());
    return Map.copyOf(defaults);
  }
}
