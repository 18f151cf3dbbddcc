package dev.skep.internal.engine.workarounds;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.conf.HiveConf.ConfVars;

/** Turns off the optimizations that fail on {@code mr}, for the statements that they would fail. */
public final class MrWorkarounds {
  private static final Pattern READS_VIRTUAL_COLUMNS =
      Pattern.compile(
          "(?i)\\b(merge|update|delete|rebuild|row__id|row__is__deleted|input__file__name|block__offset__inside__file)\\b");
  private static final Pattern HAS_CTE = Pattern.compile("(?i)\\bwith\\b");

  private MrWorkarounds() {}

  /** The settings under which to run this one statement. */
  public static Map<String, String> overlay(String statement, HiveConf conf) {
    Map<String, String> overlay = new HashMap<>();
    if (conf.getVar(ConfVars.HIVE_EXECUTION_ENGINE).equals("mr")) {
      if (READS_VIRTUAL_COLUMNS.matcher(statement).find()) {
        // A map join's hash table lacks those columns, so a MERGE into a small table would fail.
        overlay.put("hive.auto.convert.join", "false");
      }
      if (HAS_CTE.matcher(statement).find()) {
        // To store a much-used CTE, Hive needs estimates that only the compiler for Tez makes.
        overlay.put(ConfVars.HIVE_CTE_MATERIALIZE_THRESHOLD.varname, "-1");
      }
    }
    return overlay;
  }
}
