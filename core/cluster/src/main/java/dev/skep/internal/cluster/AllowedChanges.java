package dev.skep.internal.cluster;

import dev.skep.internal.sandbox.StatementException;
import dev.skep.internal.settings.Setting;
import java.util.List;
import java.util.function.Supplier;

/** What the user lets a test do on a cluster besides changing what it has created. */
final class AllowedChanges {
  /** No database can have this name. */
  private static final String CODE = "+code";

  private final Supplier<String> setting;

  AllowedChanges(Supplier<String> setting) {
    this.setting = setting;
  }

  boolean coversEverything() {
    return entries().contains("*");
  }

  boolean coversDatabase(String name) {
    return covers(name);
  }

  boolean coversCode() {
    return covers(CODE);
  }

  boolean coversLocation(String location) {
    return coversEverything()
        || entries().stream()
            .anyMatch(entry -> entry.contains("/") && Locations.isIn(entry, location));
  }

  /** Refuses what Skep does not understand, unless everything is allowed. */
  void requireEverything(String why) {
    require("*", why);
  }

  /** Refuses code that Skep cannot see into, unless that is allowed. */
  void requireCode(String why) {
    require(CODE, why);
  }

  /** Refuses a setting or a table property, unless it is allowed by name. */
  void requireName(String name, String why) {
    require(name.matches("[\\w.:-]+") ? "+" + name : "*", why);
  }

  private void require(String entry, String why) {
    if (!covers(entry)) {
      throw refusal(why, entry);
    }
  }

  private boolean covers(String entry) {
    return coversEverything() || entries().stream().anyMatch(entry::equalsIgnoreCase);
  }

  static StatementException refusal(String why, String entry) {
    return new StatementException(
        "%s. On a cluster, Skep refuses what could change more than the test has created. If you mean it, add %s to %s."
            .formatted(why, entry, Setting.ALLOW_CHANGES),
        null);
  }

  private List<String> entries() {
    return List.of(setting.get().strip().split("\\s*,\\s*", -1));
  }
}
