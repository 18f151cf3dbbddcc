package dev.skep.internal.hive3;

import dev.skep.internal.engine.patch.ClassPatch;
import java.net.URL;
import java.net.URLClassLoader;
import org.apache.hadoop.hive.ql.exec.UDFClassLoader;

/**
 * Hive 3.1 casts the loader of its own classes to {@code URLClassLoader} when it creates a session,
 * which fails on Java 9 and later. Hive 4.0 does not.
 */
public final class SessionLoaderCast {

  static final ClassPatch PATCH =
      new ClassPatch("org.apache.hadoop.hive.ql.session.SessionState")
          .dropCast("<init>", URLClassLoader.class)
          .redirect("<init>", "createUDFClassLoader", SessionLoaderCast.class);

  private SessionLoaderCast() {}

  /** Hive calls this, with no jars, in place of the method that needs the cast. */
  public static ClassLoader createUDFClassLoader(ClassLoader parent, String[] unusedJars) {
    return new UDFClassLoader(new URL[0], parent);
  }
}
