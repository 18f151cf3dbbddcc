package dev.skep.hadoop.internal;

import java.util.List;

/**
 * Test JVMs run with {@code -ea}; clusters do not, and some of Hive's asserts fail on valid SQL.
 */
public final class ProductionAssertions {
  private static final List<String> ENGINE_PACKAGES =
      List.of(
          "com.esotericsoftware",
          "org.antlr",
          "org.apache.avro",
          "org.apache.calcite",
          "org.apache.derby",
          "org.apache.hadoop",
          "org.apache.hive",
          "org.apache.orc",
          "org.apache.parquet",
          "org.apache.pig",
          "org.apache.tez",
          "org.apache.thrift",
          "org.codehaus.janino",
          "org.datanucleus");

  private ProductionAssertions() {}

  /** Turns asserts off in those of the engines' classes that are not yet initialized. */
  public static void disable() {
    for (ClassLoader loader = ProductionAssertions.class.getClassLoader();
        loader != null;
        loader = loader.getParent()) {
      for (String name : ENGINE_PACKAGES) {
        loader.setPackageAssertionStatus(name, false);
      }
    }
  }
}
