package dev.skep.internal.version.patch;

import dev.skep.internal.engine.patch.ClassPatch;

/**
 * Hive 3.1 takes any {@code hdfs:} file system for a real one, and would ask its name node about
 * encryption. Here Hive treats it as any other, which has none. Hive 4.0 looks at the class first.
 */
final class EncryptionZones {

  static final ClassPatch PATCH =
      new ClassPatch("org.apache.hadoop.hive.shims.Hadoop23Shims")
          .replaceConstant("createHdfsEncryptionShim", "hdfs", "no scheme");

  private EncryptionZones() {}
}
