package dev.skep.internal.version.patch;

import dev.skep.internal.engine.patch.ClassPatch;

/**
 * Hive 3.1 serializes a sub-list in a plan by reading private fields of Java 8's, which Java 9
 * renamed. Hive 4.0 knows both names.
 */
final class SubListFields {

  static final ClassPatch PATCH =
      new ClassPatch(
              "org.apache.hadoop.hive.ql.exec.SerializationUtilities$ArrayListSubListSerializer")
          .replaceConstant("<init>", "parent", "root")
          .replaceConstant("<init>", "parentOffset", "offset");

  private SubListFields() {}
}
