package dev.skep.internal.engine.workarounds;

import dev.skep.internal.engine.patch.ClassPatch;

/**
 * Before a TRUNCATE, the metastore takes any {@code hdfs:} file system for a real one, and would
 * ask its name node whether the table is encrypted.
 */
public final class EncryptionZones {
  public static final ClassPatch PATCH =
      new ClassPatch("org.apache.hadoop.hive.metastore.utils.HdfsUtils")
          .replaceConstant("isPathEncrypted", "hdfs", "no scheme");

  private EncryptionZones() {}
}
