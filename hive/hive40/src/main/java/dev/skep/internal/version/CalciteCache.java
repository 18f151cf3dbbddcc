package dev.skep.internal.version;

import dev.skep.hadoop.internal.PrivateField;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.metadata.JaninoRelMetadataProvider;
import org.apache.hive.com.google.common.cache.Cache;
import org.apache.hive.com.google.common.cache.CacheLoader;

/**
 * Calcite's cache of generated metadata handlers. Its classes are those of the Guava that Hive 4
 * has renamed.
 */
public final class CalciteCache {

  /** Makes the handler for one of Calcite's keys, whose class is private. */
  public interface Generator {
    Object generate(Object key) throws Exception;
  }

  private static final Cache<?, ?> HANDLERS =
      new PrivateField<>(JaninoRelMetadataProvider.class, "HANDLERS", Cache.class).get(null);

  private CalciteCache() {}

  /** Replaces what the cache calls when it misses. */
  public static void replaceGenerator(UnaryOperator<Generator> replacement) {
    Object cache = HANDLERS.asMap();
    PrivateField<Object> loader =
        new PrivateField<>(cache.getClass(), "defaultLoader", Object.class);
    @SuppressWarnings("unchecked") // Its key class is private.
    CacheLoader<Object, Object> original = (CacheLoader<Object, Object>) loader.get(cache);
    Generator generator = replacement.apply(original::load);
    loader.set(
        cache,
        new CacheLoader<Object, Object>() {
          @Override
          public Object load(Object key) throws Exception {
            return generator.generate(key);
          }
        });
  }

  public static void clear() {
    HANDLERS.invalidateAll();
  }
}
