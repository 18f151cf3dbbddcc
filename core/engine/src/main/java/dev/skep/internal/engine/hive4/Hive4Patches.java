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

  static final List<ClassPatch> ALL = all(HiveVersion.installed());

  private Hive4Patches() {}

  private static List<ClassPatch> all(HiveVersion hive) {
    List<ClassPatch> patches = new ArrayList<>();
    patches.add(metastoreWithoutJetty(hive));
    patches.add(TemporaryPartitionFilters.PATCH);
    patches.add(MsckSettings.PATCH);
    patches.add(TezPayloads.HIVE_4_PATCH);
    patches.add(PlannerHandlers.patch(hive.isAtLeast("4.1") ? "revise" : "create"));
    if (hive.isAtLeast("4.2")) {
      patches.addAll(DatabasePrivileges.PATCHES);
    }
    return List.copyOf(patches);
  }

  /**
   * The embedded metastore shares a class with its HTTP server, and that class does not load
   * without Jetty 9. When a BOM such as Spring Boot's has replaced Jetty, the server's methods go.
   */
  private static ClassPatch metastoreWithoutJetty(HiveVersion hive) {
    return new ClassPatch("org.apache.hadoop.hive.metastore.HiveMetaStore")
        .remove("startMetaStore", "startHttpMetastore", "constraintHttpMethods")
        .remove(hive.isAtLeast("4.1") ? "getServletServer" : "getPropertyServer")
        .onlyIf(Hive4Patches.class.getResource(JETTY_9) == null);
  }
}
