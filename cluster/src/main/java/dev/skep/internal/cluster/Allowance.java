package dev.skep.internal.cluster;

import dev.skep.internal.sandbox.StatementException;
import java.util.List;
import java.util.function.Supplier;
import org.apache.hadoop.fs.Path;

/**
 * What the user lets a test change on a cluster besides its own: databases, folders, code or all.
 */
final class Allowance {
  static final String SETTING = "skep.allowChanges";

  /** The entry for TRANSFORM and reflect. No database can have this name. */
  private static final String CODE = "+code";

  private final Supplier<String> setting;

  Allowance(Supplier<String> setting) {
    this.setting = setting;
  }

  boolean coversEverything() {
    return entries().contains("*");
  }

  boolean coversDatabase(String name) {
    return coversEverything() || entries().stream().anyMatch(name::equalsIgnoreCase);
  }

  boolean coversLocation(String location) {
    return coversEverything()
        || entries().stream().anyMatch(entry -> entry.contains("/") && isIn(entry, location));
  }

  /** Refuses a statement whose reach Skep cannot bound, unless everything is allowed. */
  void requireEverything(String why) {
    if (!coversEverything()) {
      throw refusal(why, "*");
    }
  }

  /** Refuses a statement that runs code which Skep cannot see into, unless that is allowed. */
  void requireCode(String why) {
    if (!coversEverything() && !entries().contains(CODE)) {
      throw refusal(why, CODE);
    }
  }

  static StatementException refusal(String why, String entry) {
    return new StatementException(
        "%s. On a cluster, Skep refuses what could change more than the test has created. If you mean it, add %s to %s."
            .formatted(why, entry, SETTING),
        null);
  }

  /** Whether the location is surely the folder or below it. Globs and escapes can hide a "..". */
  static boolean isIn(String folder, String location) {
    if (location.isEmpty() || location.matches("(?s).*(\\.\\.|[{\\[%\\\\]).*")) {
      return false;
    }
    Path wanted = new Path(folder);
    for (Path path = new Path(location); path != null; path = path.getParent()) {
      if (path.equals(wanted)) {
        return true;
      }
    }
    return false;
  }

  private List<String> entries() {
    return List.of(setting.get().strip().split("\\s*,\\s*", -1));
  }
}
