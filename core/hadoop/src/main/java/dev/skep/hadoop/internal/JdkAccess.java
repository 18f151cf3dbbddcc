package dev.skep.hadoop.internal;

import static java.lang.invoke.MethodType.methodType;
import static java.util.stream.Collectors.joining;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.Constructor;
import java.util.List;

/** Grants at run time what the engines would otherwise need JVM flags for. */
public final class JdkAccess {
  private static final Module JAVA_BASE = Object.class.getModule();
  private static final int TRUSTED = -1;

  /** Hive interns strings inside these packages' objects, and Kryo copies their fields. */
  private static final List<String> PACKAGES =
      List.of(
          "java.io",
          "java.lang",
          "java.lang.invoke",
          "java.lang.reflect",
          "java.math",
          "java.net",
          "java.nio",
          "java.text",
          "java.time",
          "java.util",
          "java.util.concurrent",
          "java.util.concurrent.atomic",
          "java.util.regex",
          "sun.nio.ch");

  private static boolean opened;

  private JdkAccess() {}

  /**
   * Opens the packages of {@code java.base} that the engines reflect on. Later calls do nothing.
   *
   * @throws IllegalStateException listing the flags to add, if this JVM does not allow it
   */
  public static synchronized void open() {
    if (opened) {
      return;
    }
    try {
      Lookup lookup = trustedLookup();
      MethodHandle addOpens =
          lookup.findVirtual(
              Module.class, "implAddOpensToAllUnnamed", methodType(void.class, String.class));
      for (String name : PACKAGES) {
        addOpens.invoke(JAVA_BASE, name);
      }
      if (Runtime.version().feature() >= 24) {
        allowUnsafeAndNativeCalls(lookup);
      }
    } catch (Throwable e) {
      requireFlags(e);
    }
    opened = true;
  }

  /** Unlike sun.misc.Unsafe, the factory that serialization libraries use prints no warning. */
  private static Lookup trustedLookup() throws ReflectiveOperationException {
    Class<?> factory = Class.forName("sun.reflect.ReflectionFactory");
    Constructor<?> constructor =
        (Constructor<?>)
            factory
                .getMethod("newConstructorForSerialization", Class.class, Constructor.class)
                .invoke(
                    factory.getMethod("getReflectionFactory").invoke(null),
                    Lookup.class,
                    Lookup.class.getDeclaredConstructor(Class.class, Class.class, int.class));
    return (Lookup) constructor.newInstance(Object.class, null, TRUSTED);
  }

  /** Hadoop's comparators use Unsafe and Snappy loads a library: Java 24 warns of each. */
  private static void allowUnsafeAndNativeCalls(Lookup lookup) throws Throwable {
    lookup
        .findStaticSetter(Class.forName("sun.misc.Unsafe"), "memoryAccessWarned", boolean.class)
        .invoke(true);
    lookup
        .findStatic(Module.class, "implAddEnableNativeAccessToAllUnnamed", methodType(void.class))
        .invoke();
  }

  private static void requireFlags(Throwable cause) {
    String flags =
        PACKAGES.stream()
            .filter(name -> !JAVA_BASE.isOpen(name, JdkAccess.class.getModule()))
            .map(name -> "--add-opens=java.base/" + name + "=ALL-UNNAMED")
            .collect(joining(" "));
    if (!flags.isEmpty()) {
      throw new IllegalStateException(
          "Skep could not open the JDK packages that Hadoop and Hive need. Add these flags to the"
              + " test JVM (in Maven, to Surefire's argLine): "
              + flags,
          cause);
    }
  }
}
