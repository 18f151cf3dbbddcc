package dev.skep.internal.engine.conf;

import dev.skep.hadoop.internal.PrivateField;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;

/**
 * Makes configurations cheap to copy. Hive and Tez copy some 1,700 settings about a hundred times
 * for one statement, and change a few of them in each copy.
 */
public final class SharedSettings {
  private static final PrivateField<Properties> VALUES =
      new PrivateField<>(Configuration.class, "properties", Properties.class);

  /** The values that were set by code, which outlast a reload of the XML files. */
  private static final PrivateField<Properties> OVERLAY =
      new PrivateField<>(Configuration.class, "overlay", Properties.class);

  private SharedSettings() {}

  /**
   * Lets all copies of {@code conf}, and their copies, share its settings.
   *
   * @param builtIn the keys for which nobody needs to know the file that they came from
   */
  public static void share(HiveConf conf, Predicate<String> builtIn) {
    for (PrivateField<Properties> field :
        List.of(
            VALUES, OVERLAY, new PrivateField<>(HiveConf.class, "origProp", Properties.class))) {
      field.set(conf, LayeredProperties.copyOf(field.get(conf)));
    }
    Map<?, ?> sources =
        new PrivateField<>(Configuration.class, "updatingResource", Map.class).get(conf);
    sources.keySet().removeIf(key -> builtIn.test((String) key));
  }

  public static boolean isShared(Configuration conf) {
    return values(conf) instanceof LayeredProperties;
  }

  /** The settings as they are now. Later changes do not reach the result. */
  public static Properties snapshot(Configuration conf) {
    return LayeredProperties.copyOf(values(conf));
  }

  /** Does what setting each of these in turn would do. */
  public static void setAll(Configuration target, Properties snapshot) {
    LayeredProperties merged = LayeredProperties.copyOf(snapshot);
    values(target)
        .forEach(
            (key, value) -> {
              if (!merged.containsKey(key)) {
                merged.put(key, value);
              }
            });
    VALUES.set(target, merged);
    OVERLAY.set(target, merged.clone());
  }

  private static Properties values(Configuration conf) {
    // A configuration reads its files when it is first asked for a value.
    String unused = conf.getRaw("");
    return VALUES.get(conf);
  }
}
