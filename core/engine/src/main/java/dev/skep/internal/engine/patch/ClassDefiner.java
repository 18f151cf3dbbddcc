package dev.skep.internal.engine.patch;

import java.io.IOException;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.security.ProtectionDomain;
import org.apache.hadoop.hive.conf.HiveConf;
import org.jspecify.annotations.Nullable;

/** Puts a class of Skep's making into the loader of Hive's classes. */
final class ClassDefiner {

  static final ClassLoader HIVE = HiveConf.class.getClassLoader();

  /** From this Java on, an ahead-of-time cache loads classes before any of Skep's code runs. */
  private static final int FIRST_JAVA_WITH_CACHE = 25;

  private ClassDefiner() {}

  /**
   * Defines the class, or swaps its code if it is loaded already, as by a UDF's own unit test.
   *
   * @param isOptional whether Skep can run without the edit, and another JVM may be told to
   */
  static void replace(String name, byte[] bytes, boolean isOptional)
      throws IOException, ReflectiveOperationException, UnmodifiableClassException {
    try {
      // A class that claims to come from Hive's jar goes into a class-data archive. A later JVM
      // would then have the edit even if its speed-up is off.
      define(name, bytes, isOptional ? null : HiveConf.class.getProtectionDomain());
    } catch (InvocationTargetException loadedAlready) {
      // Swapping the code of a loaded class can crash Java 17, which a speed-up is not worth.
      if (isOptional && Runtime.version().feature() < FIRST_JAVA_WITH_CACHE) {
        throw loadedAlready;
      }
      // Any other fault of the bytes fails here too.
      OwnAgent.instrumentation()
          .redefineClasses(new ClassDefinition(Class.forName(name, false, HIVE), bytes));
    }
  }

  /** Defines the class, which must not have been loaded yet. */
  private static void define(String name, byte[] bytes, @Nullable ProtectionDomain source)
      throws ReflectiveOperationException {
    Method define =
        ClassLoader.class.getDeclaredMethod(
            "defineClass",
            String.class,
            byte[].class,
            int.class,
            int.class,
            ProtectionDomain.class);
    define.setAccessible(true);
    define.invoke(HIVE, name, bytes, 0, bytes.length, source);
  }
}
