package dev.skep.hadoop.internal.log;

import dev.skep.hadoop.internal.PrivateField;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.ServiceLoader;
import org.slf4j.LoggerFactory;
import org.slf4j.helpers.BasicMDCAdapter;
import org.slf4j.helpers.BasicMarkerFactory;
import org.slf4j.impl.StaticLoggerBinder;

/**
 * Sends SLF4J 2 to Log4j 2 if the project has no provider for it, as when a BOM has only raised
 * SLF4J's version. Skep's binding is for SLF4J 1.7, which SLF4J 2 passes over. A provider that Skep
 * declared as a service would compete with the user's.
 */
final class Slf4jFallback {
  private static final int INITIALIZED = 3;

  private Slf4jFallback() {}

  @SuppressWarnings("LockOnNonEnclosingClassLiteral") // SLF4J holds this lock while it starts.
  static void installIfNeeded() {
    ClassLoader loader = LoggerFactory.class.getClassLoader();
    Class<?> providerType;
    try {
      providerType = loader.loadClass("org.slf4j.spi.SLF4JServiceProvider");
    } catch (ClassNotFoundException slf4j1) {
      return;
    }
    if (System.getProperty("slf4j.provider") != null
        || ServiceLoader.load(providerType, loader).stream().findAny().isPresent()) {
      return;
    }
    Map<String, Object> answers =
        Map.of(
            "getLoggerFactory", StaticLoggerBinder.getSingleton().getLoggerFactory(),
            "getMarkerFactory", new BasicMarkerFactory(),
            "getMDCAdapter", new BasicMDCAdapter());
    Object provider =
        Proxy.newProxyInstance(
            loader,
            new Class<?>[] {providerType},
            (proxy, method, arguments) -> answers.get(method.getName()));
    synchronized (LoggerFactory.class) {
      new PrivateField<>(LoggerFactory.class, "PROVIDER", Object.class).set(null, provider);
      new PrivateField<>(LoggerFactory.class, "INITIALIZATION_STATE", Integer.class)
          .set(null, INITIALIZED);
    }
  }
}
