package dev.skep.internal.sql;

import dev.skep.script.Hint;
import java.util.Optional;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.parse.ParseException;

/** The Hive on the class path. The module for each Hive version provides this as a service. */
public interface HiveLibrary {

  /**
   * Returns the one that is installed, ready for use.
   *
   * @throws IllegalStateException if the class path does not hold exactly the Hive that it is for
   */
  static HiveLibrary installed() {
    return HiveOnClassPath.library();
  }

  /** The release that this was built for, such as {@code 4.0.1}. */
  default String version() {
    return HiveOnClassPath.check(HiveLibrary.class.getClassLoader());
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
