package dev.skep.internal.cluster;

import dev.skep.internal.sandbox.StatementException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/**
 * The cluster's folders, as one test may use them.
 *
 * @param own the folder of the test's first database
 */
record Locations(String own, ServerSession server, AllowedChanges allowed) {

  enum Contents {
    NOTHING,
    FILES,
    /** The server refuses {@code dfs}, or does not let this user look. */
    UNKNOWN
  }

  /** Whether the location is surely the folder or below it. Globs and escapes can hide a "..". */
  static boolean isIn(String folder, String location) {
    if (location.isEmpty() || location.matches("(?s).*(\\.\\.|[{\\[%\\\\\\p{Cntrl}]).*")) {
      return false;
    }
    try {
      Path wanted = new Path(folder);
      for (Path path = new Path(location); path != null; path = path.getParent()) {
        if (path.equals(wanted)) {
          return true;
        }
      }
      return false;
    } catch (IllegalArgumentException notAPath) {
      return false;
    }
  }

  /** A folder that goes when the test's databases do. */
  String scratch() {
    return own + "/skep-tmp";
  }

  void requireWritable(String location) {
    if (!isIn(own, location) && !allowed.coversLocation(location)) {
      throw AllowedChanges.refusal(
          "'%s' is not below the test's own folder, ${hiveconf:hadoop.tmp.dir}".formatted(location),
          "that folder");
    }
  }

  /** What the location holds that may be someone else's. */
  Contents othersIn(String location) {
    if (isIn(own, location)) {
      return Contents.NOTHING;
    }
    if (!location.matches("[^*?{\\[\\\\'\"\\p{Cntrl}]+")) {
      return Contents.UNKNOWN;
    }
    Optional<List<String>> files = list("-ls", location);
    if (files.isPresent()) {
      return files.get().isEmpty() ? Contents.NOTHING : Contents.FILES;
    }
    // The server gives the same error for a path that is absent as for one that it will not show.
    Path path = new Path(location);
    for (Path above = path; above != null; above = above.getParent()) {
      if (list("-ls -d", above.toString()).isPresent()) {
        boolean absent = !above.equals(path) && list("-ls", above.toString()).isPresent();
        return absent ? Contents.NOTHING : Contents.UNKNOWN;
      }
    }
    return Contents.UNKNOWN;
  }

  private Optional<List<String>> list(String action, String location) {
    try {
      return Optional.of(server.list("dfs " + action + " '" + location + "'"));
    } catch (StatementException e) {
      return Optional.empty();
    }
  }
}
