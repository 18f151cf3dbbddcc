package dev.skep.internal.engine.hive4;

import dev.skep.internal.engine.patch.ClassPatch;
import dev.skep.internal.engine.speedups.PlannerHandlers;
import dev.skep.internal.engine.tez.TezPayloads;
import dev.skep.internal.hive.HiveVersion;
import java.util.ArrayList;
import java.util.List;

/** The edits to the classes of Hive 4.0 and later. */
final class Hive4Patches {

  private static final String JETTY_9 = "/org/eclipse/jetty/util/security/Constraint.class";

  /**
   * The embedded metastore shares a class with its HTTP server, and that class does not load
   * without Jetty 9. When a BOM such as Spring Boot's has replaced Jetty, the server's methods go.
   */
  private static final ClassPatch METASTORE_WITHOUT_JETTY =
      new ClassPatch("org.apache.hadoop.hive.metastore.HiveMetaStore")
          .remove(
              "startMetaStore", "startHttpMetastore", "constraintHttpMethods", "getPropertyServer")
          .onlyIf(Hive4Patches.class.getResource(JETTY_9) == null);

  static final List<ClassPatch> ALL = all(HiveVersion.installed());

  private Hive4Patches() {}

  private static List<ClassPatch> all(HiveVersion hive) {
    List<ClassPatch> patches = new ArrayList<>();
    patches.add(METASTORE_WITHOUT_JETTY);
    patches.add(TezPayloads.HIVE_4_PATCH);
    patches.add(PlannerHandlers.patch(hive.isAtLeast("4.1") ? "revise" : "create"));
    return List.copyOf(patches);
  }
}
