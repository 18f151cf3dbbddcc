package dev.skep.internal.version;

import dev.skep.hadoop.internal.JdkAccess;
import dev.skep.internal.engine.patch.ClassPatch;

/**
 * Hive 4.0.1's embedded metastore shares a class with its HTTP server, and that class does not load
 * without Jetty 9. A BOM such as Spring Boot's replaces Jetty, and then the server's methods go.
 */
final class MetastoreWithoutJetty {
  private static final String JETTY_9 = "/org/eclipse/jetty/util/security/Constraint.class";

  private MetastoreWithoutJetty() {}

  static void applyIfNeeded() {
    if (MetastoreWithoutJetty.class.getResource(JETTY_9) == null) {
      JdkAccess.open();
      new ClassPatch("org.apache.hadoop.hive.metastore.HiveMetaStore")
          .remove(
              "startMetaStore", "startHttpMetastore", "constraintHttpMethods", "getPropertyServer")
          .applyIfPossible();
    }
  }
}
