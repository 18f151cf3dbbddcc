package dev.skep.internal.engine.speedups;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.skep.hadoop.internal.PrivateField;
import dev.skep.internal.engine.patch.ClassPatch;
import dev.skep.internal.settings.Speedup;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.calcite.rel.metadata.JaninoRelMetadataProvider;
import org.apache.calcite.rel.metadata.RelMetadataProvider;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.commons.lang3.reflect.MethodUtils;

/**
 * Lets Calcite keep the metadata handlers that it generates and compiles.
 *
 * <p>Calcite caches them by provider, and Hive wraps the same provider anew for each planning
 * phase, so that cache never hits. A handler depends only on what the provider wraps, and holds no
 * answers. Reflection is used here because each Hive has another Calcite, with another Guava.
 */
public final class PlannerHandlers {

  private static final Cache<List<Object>, Object> HANDLERS =
      CacheBuilder.newBuilder().maximumSize(200).build();

  private PlannerHandlers() {}

  /** The patch for a Calcite whose {@code method} looks a handler up in its cache. */
  public static ClassPatch patch(String method) {
    return new ClassPatch("org.apache.calcite.rel.metadata.JaninoRelMetadataProvider")
        .redirect(method, "get", PlannerHandlers.class)
        .forSpeedup(Speedup.PLANNER_HANDLERS);
  }

  /** Calcite calls this in place of its cache's method. */
  public static Object get(Object calciteCache, Object key)
      throws ReflectiveOperationException, ExecutionException {
    return HANDLERS.get(inputs(key), () -> MethodUtils.invokeMethod(calciteCache, "get", key));
  }

  /** Empties Calcite's own cache, whose keys hold on to finished queries. */
  public static void forgetQueries() {
    Object cache =
        new PrivateField<>(JaninoRelMetadataProvider.class, "HANDLERS", Object.class).get(null);
    new PrivateField<>(cache.getClass().getSuperclass(), "localCache", Map.class)
        .get(cache)
        .clear();
  }

  /** All that Calcite generates the handler for this key from. */
  private static List<Object> inputs(Object key) throws ReflectiveOperationException {
    // Up to Calcite 1.25, a handler has a case for each known class of node.
    boolean byNodeClass = FieldUtils.getDeclaredField(key.getClass(), "relClasses", true) != null;
    Object kind = PrivateField.read(key, byNodeClass ? "def" : "handlerClass", Object.class);
    Object sources =
        RelMetadataProvider.class
            .getMethod("handlers", kind.getClass())
            .invoke(PrivateField.read(key, "provider", Object.class), kind);
    return byNodeClass
        ? List.of(
            kind,
            List.copyOf((Collection<?>) MethodUtils.invokeMethod(sources, "entries")),
            PrivateField.read(key, "relClasses", List.class))
        : List.of(kind, sources);
  }
}
