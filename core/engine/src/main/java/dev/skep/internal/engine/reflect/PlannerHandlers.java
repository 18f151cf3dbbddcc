package dev.skep.internal.engine.reflect;

import dev.skep.hadoop.internal.PrivateField;
import dev.skep.internal.version.CalciteCache;
import dev.skep.internal.version.CalciteCache.Generator;
import java.util.List;
import org.apache.calcite.rel.metadata.MetadataDef;
import org.apache.calcite.rel.metadata.RelMetadataProvider;
import org.apache.hadoop.thirdparty.com.google.common.cache.Cache;
import org.apache.hadoop.thirdparty.com.google.common.cache.CacheBuilder;

/**
 * Lets Calcite keep the metadata handlers that it generates and compiles.
 *
 * <p>Calcite caches them by provider, and Hive wraps the same provider anew for each planning
 * phase, so the cache never hits. A handler depends only on what the provider wraps, and holds no
 * answers.
 */
public final class PlannerHandlers {
  private PlannerHandlers() {}

  /** Puts a cache that sees through the wrappers behind Calcite's own. Call it once. */
  public static void keep() {
    CalciteCache.replaceGenerator(Reusing::new);
  }

  /** Empties Calcite's own cache, whose keys hold on to finished queries. */
  public static void forgetQueries() {
    CalciteCache.clear();
  }

  private static final class Reusing implements Generator {
    private final Cache<List<Object>, Object> handlers =
        CacheBuilder.newBuilder().maximumSize(200).build();
    private final Generator generator;

    Reusing(Generator generator) {
      this.generator = generator;
    }

    @Override
    public Object generate(Object key) throws Exception {
      MetadataDef<?> kind = PrivateField.read(key, "def", MetadataDef.class);
      RelMetadataProvider provider = PrivateField.read(key, "provider", RelMetadataProvider.class);
      List<Object> inputs =
          List.of(
              kind,
              List.copyOf(provider.handlers(kind).entries()),
              PrivateField.read(key, "relClasses", List.class));
      return handlers.get(inputs, () -> generator.generate(key));
    }
  }
}
