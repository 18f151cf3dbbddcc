package dev.skep.internal.sql;

import dev.skep.internal.hive.HiveVersion;
import dev.skep.script.Hint;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.parse.ParseException;
import org.jspecify.annotations.Nullable;

/** The Hive on the class path. The module for each Hive provides this as a service. */
public interface HiveLibrary {

  /**
   * Returns the one that is installed, ready for use.
   *
   * @throws IllegalStateException if the class path does not hold exactly the Hive that it is for
   */
  static HiveLibrary installed() {
    final class Holder {
      static @Nullable HiveLibrary found;
    }
    synchronized (HiveLibrary.class) {
      if (Holder.found == null) {
        HiveVersion unusedChecked = HiveVersion.installed();
        HiveLibrary library =
            ServiceLoader.load(HiveLibrary.class, HiveLibrary.class.getClassLoader())
                .findFirst()
                .orElseThrow();
        library.prepare();
        Holder.found = library;
      }
      return Holder.found;
    }
  }

  /** Runs once, before Skep uses any of Hive's classes. */
  default void prepare() {}

  /** Parses one statement, whose variables have been replaced. */
  SqlNode parse(String sql, Configuration conf) throws ParseException;

  /** Says so if a statement has failed for something that an earlier version allowed. */
  default Optional<Hint> explainChange(
      HiveStatement failed, Function<String, HiveStatement> classify) {
    return Optional.empty();
  }
}
