package dev.skep.internal.engine.reflect;

import dev.skep.hadoop.internal.PrivateField;
import java.util.List;
import org.apache.calcite.rel.metadata.JaninoRelMetadataProvider;
import org.apache.calcite.rel.metadata.MetadataDef;
import org.apache.calcite.rel.metadata.RelMetadataProvider;
import org.apache.hive.com.google.common.cache.Cache;
import org.apache.hive.com.google.common.cache.CacheBuilder;
import org.apache.hive.com.google.common.cache.CacheLoader;

/**
 * Lets Calcite keep the metadata handlers that it generates and compiles.
 *
 * <p>Calcite caches them by provider, and Hive wraps the same provider anew for each planning
 * phase, so the cache never hits. A handler depends only on what the provider wraps, and holds no
 * answers.
 */
public final class PlannerHandlers {
  private static final Cache<?, ?> CALCITE_CACHE =
      new PrivateField<>(JaninoRelMetadataProvider.class, "HANDLERS", Cache.class).get(null);

  private PlannerHandlers() {}

  /** Puts a cache that sees through the wrappers behind Calcite's own. Call it once. */
  public static void keep() {
    Object cache = CALCITE_CACHE.asMap();
    PrivateField<Object> loader =
        new PrivateField<>(cache.getClass(), "defaultLoader", Object.class);
    @SuppressWarnings("unchecked") // Its key class is private.
    CacheLoader<Object, Object> generator = (CacheLoader<Object, Object>) loader.get(cache);
    loader.set(cache, new Reusing(generator));
  }

  /** Empties Calcite's own cache, whose keys hold on to finished queries. */
  public static void forgetQueries() {
    CALCITE_CACHE.invalidateAll();
  }

  private static final class Reusing extends CacheLoader<Object, Object> {
    private final Cache<List<Object>, Object> handlers =
        CacheBuilder.newBuilder().maximumSize(200).build();
    private final CacheLoader<Object, Object> generator;

    Reusing(CacheLoader<Object, Object> generator) {
      this.generator = generator;
    }

    @Override
    public Object load(Object key) throws Exception {
      MetadataDef<?> kind = PrivateField.read(key, "def", MetadataDef.class);
      RelMetadataProvider provider = PrivateField.read(key, "provider", RelMetadataProvider.class);
      List<Object> inputs =
          List.of(
              kind,
              List.copyOf(provider.handlers(kind).entries()),
              PrivateField.read(key, "relClasses", List.class));
      return handlers.get(inputs, () -> generator.load(key));
    }
  }
}
