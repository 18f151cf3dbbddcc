package dev.skep.internal.engine.hive4;

import dev.skep.internal.engine.patch.ClassPatch;
import java.util.List;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.hadoop.hive.metastore.Warehouse;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HivePrivilegeObjectUtils;

/**
 * Lets {@code hive-service} 4.0.1 list tables and functions under authorization on Hive 4.2, where
 * the method that it calls takes a catalog too.
 */
public final class DatabasePrivileges {

  static final List<ClassPatch> PATCHES =
      List.of(patch("GetTablesOperation"), patch("GetFunctionsOperation"));

  private DatabasePrivileges() {}

  private static ClassPatch patch(String operation) {
    return new ClassPatch("org.apache.hive.service.cli.operation." + operation)
        .redirect("runInternal", "getHivePrivDbObjects", DatabasePrivileges.class);
  }

  /** The operations call this in place of the method that is gone. */
  public static List<?> getHivePrivDbObjects(List<String> databases)
      throws ReflectiveOperationException {
    return (List<?>)
        MethodUtils.invokeStaticMethod(
            HivePrivilegeObjectUtils.class,
            "getHivePrivDbObjects",
            Warehouse.DEFAULT_CATALOG_NAME,
            databases);
  }
}
