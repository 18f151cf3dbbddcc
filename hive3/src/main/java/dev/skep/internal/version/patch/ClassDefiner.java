package dev.skep.internal.version.patch;

import java.lang.reflect.Method;
import java.security.ProtectionDomain;
import org.apache.hadoop.hive.conf.HiveConf;

/** Puts a class of Skep's making into the loader of Hive's classes. */
final class ClassDefiner {

  static final ClassLoader HIVE = HiveConf.class.getClassLoader();

  private ClassDefiner() {}

  static void replace(String name, byte[] bytes) throws ReflectiveOperationException {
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
