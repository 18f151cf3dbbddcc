package dev.skep.internal.engine.workarounds;

/**
 * On Tez, Hive 3.1.3 sizes the memory of a map join by its small table, so the few rows of a test
 * make it spill to disk, and it then fails on decimal columns. Hive 4.0.1 has that kind of join off
 * by default, and Skep turns it off on both.
 */
public final class HybridGraceJoins {

  /** The switch, which a test or a script may turn on again. */
  public static final String SETTING = "hive.mapjoin.hybridgrace.hashtable";

  private HybridGraceJoins() {}
}
