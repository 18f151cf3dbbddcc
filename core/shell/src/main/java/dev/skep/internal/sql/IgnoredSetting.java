package dev.skep.internal.sql;

import dev.skep.table.internal.Names;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.conf.HiveConf.ConfVars;

/** Finds a setting that looks as if it changed Hive, and that Hive would silently pass over. */
public final class IgnoredSetting {
  private IgnoredSetting() {}

  /** Says what is wrong, if anything. A key like none of Hive's may be a vendor's, and is fine. */
  public static Optional<String> explain(String key, String value) {
    if (!key.startsWith("hive.")) {
      return Optional.empty();
    }
    ConfVars known = HiveConf.getConfVars(key);
    if (known == null) {
      return Stream.of(ConfVars.values())
          .map(setting -> setting.varname)
          .filter(name -> isMisspelt(key, name))
          .findFirst()
          .map(name -> "Hive has no setting %s (did you mean '%s'?)".formatted(key, name));
    }
    return known.typeString().equals("BOOLEAN")
            && !value.strip().matches("(?i)true|false|.*\\$\\{.*")
        ? Optional.of("Hive would ignore '%s' for %s; write true or false".formatted(value, key))
        : Optional.empty();
  }

  /** Whether the two keys differ in one word, and only a little. */
  private static boolean isMisspelt(String key, String known) {
    String[] given = key.split("\\.", -1);
    String[] right = known.split("\\.", -1);
    if (given.length != right.length) {
      return false;
    }
    int[] differing =
        IntStream.range(0, given.length).filter(i -> !given[i].equals(right[i])).toArray();
    return differing.length == 1
        && Names.nearest(given[differing[0]], List.of(right[differing[0]])).isPresent();
  }
}
