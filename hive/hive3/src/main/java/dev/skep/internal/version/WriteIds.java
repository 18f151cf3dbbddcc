package dev.skep.internal.version;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.api.ColumnStatistics;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;

/** Hive 3's store treats a transactional table like any other, so there is nothing to follow. */
public final class WriteIds {

  private WriteIds() {}

  public static boolean cover(Table table, Configuration conf) {
    return true;
  }

  public static void mark(Table copy, String validWrites) {}

  public static void mark(ColumnStatistics statistics, Table of, String validWrites) {}

  public static boolean recordAlter(Table old, Table altered, @Nullable String validWrites) {
    return true;
  }

  public static boolean recordStatistics(Table table, @Nullable String validWrites, long writeId) {
    return true;
  }
}
