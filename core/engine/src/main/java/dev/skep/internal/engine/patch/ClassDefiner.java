package dev.skep.internal.engine.patch;

import java.io.IOException;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.security.ProtectionDomain;
import org.apache.hadoop.hive.conf.HiveConf;

/** Puts a class of Skep's making into the loader of Hive's classes. */
final class ClassDefiner {

  static final ClassLoader HIVE = HiveConf.class.getClassLoader();

  private ClassDefiner() {}

  /** Defines the class, or swaps its code if it is loaded already, as by a UDF's own unit test. */
  static void replace(String name, byte[] bytes)
      throws IOException, ReflectiveOperationException, UnmodifiableClassException {
    try {
      define(name, bytes);
    } catch (InvocationTargetException loadedAlready) {
      // Any other fault of the bytes fails here too.
      OwnAgent.instrumentation()
          .redefineClasses(new ClassDefinition(Class.forName(name, false, HIVE), bytes));
    }
  }

  /** Defines the class, which must not have been loaded yet. */
  static void define(String name, byte[] bytes) throws ReflectiveOperationException {
    Method define =
        ClassLoader.class.getDeclaredMethod(
            "defineClass",
            String.class,
            byte[].class,
            int.class,
            int.class,
            ProtectionDomain.class);
    define.setAccessible(true);
    define.invoke(HIVE, name, bytes, 0, bytes.length, HiveConf.class.getProtectionDomain());
  }
}
