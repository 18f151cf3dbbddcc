package dev.skep.hadoop.internal.log;

import java.util.List;

/** The names under which Hadoop, Hive, Tez, Pig and their libraries log. */
final class EngineLoggers {

  /** Each also stands for the loggers below it. Hive names some after a class, with no package. */
  static final List<String> NAMES =
      List.of(
          "com.jayway.jsonpath",
          "com.jolbox.bonecp",
          "com.zaxxer.hikari",
          "DataNucleus",
          "DependencyResolver",
          "dev.skep",
          "EmbeddedHiveLockManager",
          "ExecReducer",
          "FileOperations",
          "hive",
          "MapredContext",
          "mapreduce",
          "MergeFileMapper",
          "OrcFileMergeOperator",
          "org.apache.avro",
          "org.apache.calcite",
          "org.apache.commons.beanutils",
          "org.apache.commons.jexl3",
          "org.apache.hadoop",
          "org.apache.hive",
          "org.apache.orc",
          "org.apache.parquet",
          "org.apache.pig",
          "org.apache.tez",
          "org.apache.thrift",
          "org.reflections",
          "org.springframework.jdbc",
          "parquet",
          "RCFileMergeMapper",
          "ReplState",
          "SecurityLogger",
          "SessionState");

  /** These warn, on every run, of what no test needs. */
  static final List<String> NOISY =
      List.of(
          "org.apache.hadoop.conf.Configuration.deprecation",
          "org.apache.hadoop.mapreduce.JobResourceUploader",
          "org.apache.hadoop.metrics2",
          "org.apache.hadoop.util.NativeCodeLoader");

  private EngineLoggers() {}
}
