package dev.skep.internal.sql;

import java.util.ServiceLoader;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.parse.ParseException;

/** The Hive on the class path. The module for each Hive version provides this as a service. */
public interface HiveLibrary {

  /** Returns the one that is installed. */
  static HiveLibrary installed() {
    final class Found {
      static final HiveLibrary LIBRARY =
          ServiceLoader.load(HiveLibrary.class, HiveLibrary.class.getClassLoader())
              .findFirst()
              .orElseThrow();
    }
    return Found.LIBRARY;
  }

  /** Parses one statement, whose variables have been replaced. */
  SqlNode parse(String sql, Configuration conf) throws ParseException;
}
