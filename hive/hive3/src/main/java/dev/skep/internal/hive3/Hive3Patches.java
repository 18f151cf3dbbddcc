package dev.skep.internal.hive3;

import dev.skep.internal.engine.patch.ClassPatch;
import dev.skep.internal.engine.speedups.PlannerHandlers;
import java.util.List;
import java.util.stream.Stream;

/** The edits to the classes of Hive 3.1, which was built for Java 8. */
final class Hive3Patches {

  /** Hive serializes a sub-list in a plan by reading private fields that Java 9 has renamed. */
  private static final ClassPatch SUB_LIST_FIELDS =
      new ClassPatch(
              "org.apache.hadoop.hive.ql.exec.SerializationUtilities$ArrayListSubListSerializer")
          .replaceConstant("<init>", "parent", "root")
          .replaceConstant("<init>", "parentOffset", "offset");

  /**
   * Hive takes any {@code hdfs:} file system for a real one, and would ask its name node about
   * encryption.
   */
  private static final ClassPatch NO_ENCRYPTION_ZONES =
      new ClassPatch("org.apache.hadoop.hive.shims.Hadoop23Shims")
          .replaceConstant("createHdfsEncryptionShim", "hdfs", "no scheme");

  static final List<ClassPatch> ALL =
      Stream.of(
              List.of(
                  SessionLoaderCast.PATCH,
                  SUB_LIST_FIELDS,
                  ContainerSize.PATCH,
                  NO_ENCRYPTION_ZONES,
                  MetastoreHook.PATCH,
                  PlannerHandlers.patch("create")),
              PrintedStackTraces.PATCHES,
              RepeatedXml.PATCHES)
          .flatMap(List::stream)
          .toList();

  private Hive3Patches() {}
}
