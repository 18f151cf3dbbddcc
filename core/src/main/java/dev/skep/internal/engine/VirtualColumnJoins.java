package dev.skep.internal.engine;

import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.conf.HiveConf.ConfVars;

/**
 * Keeps map joins out of statements that read virtual columns on {@code mr}. Hive builds a map
 * join's hash table there without those columns, so a MERGE into a small table would fail.
 */
final class VirtualColumnJoins {
  private static final Pattern READS_VIRTUAL_COLUMNS =
      Pattern.compile(
          "(?i)\\b(merge|update|delete|rebuild|row__id|row__is__deleted|input__file__name|block__offset__inside__file)\\b");

  private VirtualColumnJoins() {}

  /** The settings under which to run this one statement. */
  static Map<String, String> overlay(String statement, HiveConf conf) {
    boolean affected =
        conf.getVar(ConfVars.HIVE_EXECUTION_ENGINE).equals("mr")
            && READS_VIRTUAL_COLUMNS.matcher(statement).find();
    return affected ? Map.of(ConfVars.HIVE_CONVERT_JOIN.varname, "false") : Map.of();
  }
}
