package dev.skep.pig.internal.engine;

import dev.skep.hadoop.internal.LocalHadoop;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Stream;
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

  /** Lists, among a run's properties, those that a script cannot change. */
  private static final String FIXED = "skep.internal.fixedProperties";

  private PigProperties() {}

  /**
   * Hadoop's defaults, then Pig's and the system's, then the test's, then those that confine a run.
   */
  static Properties of(Map<String, String> ofTest, Path files, Path work) {
    Properties properties = new Properties();
    properties.putAll(HADOOP_DEFAULTS);
    properties.putAll(pigDefaults());
    properties.putAll(ofTest);
    Map<String, String> fixed =
        new HashMap<>(LocalHadoop.settings(files, work, Boolean.getBoolean("skep.stockHadoop")));
    fixed.put("hadoop.tmp.dir", work.toString());
    fixed.put("pig.temp.dir", work.toString());
    // Pig would report to a cluster's timeline server, and log failures to a file.
    fixed.put("pig.ats.enabled", "false");
    properties.remove("pig.logfile");
    properties.putAll(fixed);
    properties.put(FIXED, String.join(",", fixed.keySet()));
    return properties;
  }

  /** Tells whether a property, under this name or a newer one, is Skep's to set. */
  static boolean isFixed(String name, Properties properties) {
    // Hadoop stores a value under each name that the property has had.
    Configuration alone = new Configuration(false);
    alone.set(name, "");
    return name.startsWith("skep.")
        || Stream.of(properties.getProperty(FIXED, "").split(",", -1))
            .anyMatch(fixed -> alone.getRaw(fixed) != null);
  }

  /** What Pig reads from the class path and the system's properties, but not from ~/.pigrc. */
  private static Properties pigDefaults() {
    Properties defaults =
        new Properties() {
          private static final long serialVersionUID = 1L;

          /** Pig calls this for the developer's own file alone. */
          @Override
          public synchronized void putAll(Map<?, ?> ofDeveloper) {}
        };
    PropertiesUtil.loadDefaultProperties(defaults);
    return defaults;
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
