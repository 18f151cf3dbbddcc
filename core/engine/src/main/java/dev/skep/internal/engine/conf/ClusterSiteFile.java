package dev.skep.internal.engine.conf;

import dev.skep.internal.engine.conf.HiveSettings.Change;
import dev.skep.internal.engine.conf.HiveSettings.Rank;
import dev.skep.internal.settings.Setting;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;

/** Reads the {@code hive-site.xml} of a production cluster, which {@code skep.site} names. */
final class ClusterSiteFile {

  /** These describe servers, logins, machines and plug-ins, and not what a query means. */
  private static final Pattern OF_THE_CLUSTER =
      Pattern.compile(
          "(javax\\.jdo|datanucleus|fs|dfs|yarn|ha|ipc|hadoop|spark|atlas|ranger|tez\\.history)\\..*"
              + "|hive\\.(server2|security|zookeeper|llap|cluster|druid|repl|service|spark)\\..*"
              + "|(hive\\.)?metastore\\.(?!disallow|create|strict|try|limit|default|partition\\.).*"
              + "|.*(hooks?|listeners?|jars\\.path|jar\\.(path|directory)|lib\\.uris)"
              + "|.*(password|keytab|principal|secret).*"
              + "|hive\\.(tez\\.container\\.size|prewarm\\..*|metastore)|.*java\\.opts");

  private ClusterSiteFile() {}

  /**
   * The settings that apply to a test.
   *
   * @param table Skep's own settings, of which a site file may replace only the defaults
   * @throws IllegalArgumentException if the file is not a configuration in Hadoop's format
   */
  static Map<String, String> read(Path file, List<Change> table) {
    Map<String, String> settings = new HashMap<>();
    try {
      Configuration site = new Configuration(false);
      // The restricted parser follows no XInclude and no entity, which could name any URL.
      site.addResource(new ByteArrayInputStream(Files.readAllBytes(file)), file.toString(), true);
      site.forEach(entry -> settings.put(entry.getKey(), entry.getValue()));
    } catch (IOException | RuntimeException e) {
      Throwable cause = e.getCause() == null ? e : e.getCause();
      throw new IllegalArgumentException(
          "Cannot read the site file %s: %s".formatted(file, cause.getMessage()), e);
    }
    if (settings.isEmpty()) {
      throw new IllegalArgumentException(
          "The site file %s has no <property> with a <name> and a <value>.".formatted(file));
    }
    settings.keySet().removeIf(key -> OF_THE_CLUSTER.matcher(key).matches());
    for (String key : settings.keySet()) {
      if (Setting.isOurs(key)) {
        throw new IllegalArgumentException(
            "The site file %s sets %s. Give Skep's own settings under 'settings'."
                .formatted(file, key));
      }
    }
    table.stream()
        .filter(own -> own.rank() != Rank.DEFAULT)
        .forEach(own -> settings.remove(own.key()));
    return settings;
  }
}
