package dev.skep.internal.engine.conf;

import dev.skep.hadoop.internal.LocalHadoop;
import dev.skep.hadoop.internal.PrivateField;
import dev.skep.internal.engine.conf.HiveSettings.Change;
import dev.skep.internal.engine.conf.HiveSettings.Rank;
import dev.skep.internal.engine.folders.EngineFolders;
import dev.skep.internal.settings.Setting;
import dev.skep.internal.settings.Speedup;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.hadoop.mapred.JobConf;

/**
 * Layers a session's configuration: Hive's defaults, site files, {@link HiveSettings}, the test's.
 */
public final class SessionConf {

  /** Marks the values that Skep sets, as Hadoop marks a value with the file it came from. */
  public static final String SOURCE = "Skep";

  private static final Pattern CLUSTER_KEY =
      Pattern.compile(
          "yarn\\.|dfs\\.|ha\\.|ipc\\.|adl\\.|ftp\\.|mapreduce\\.jobhistory\\.|hadoop\\.(http|registry|zk|security\\.(group|kms))\\."
              + "|fs\\.(s3a|azure|adl|abfs|wasb|ftp|viewfs)");

  private static final AtomicLong SESSIONS = new AtomicLong();

  private final EngineFolders folders;
  private final List<Change> table;
  private final HiveConf template;
  private final HiveConf sharedTemplate;

  public SessionConf(EngineFolders folders) throws IOException {
    this.folders = folders;
    this.table = HiveSettings.of(folders);
    // HiveConf's constructor follows paths that a site file names, so the pinned ones come first.
    Configuration withPins = withoutClusterDefaults();
    pinned(false).forEach(withPins::set);
    HiveConf.setLoadHiveServer2Config(true);
    this.template = new HiveConf(withPins, HiveConf.class);
    for (Change setting : table) {
      if (setting.value() == null) {
        template.unset(setting.key());
      } else if (setting.rank() != Rank.DEFAULT || !chosenByUser(template, setting.key())) {
        template.set(setting.key(), setting.value(), SOURCE);
      }
    }
    SiteSettings.check(template);
    pinNewConfigurations();
    this.sharedTemplate = new HiveConf(template);
    SharedSettings.share(sharedTemplate, key -> isBuiltIn(source(template, key)));
  }

  /**
   * Hadoop's configuration, less the built-in defaults for services that are not here. They are a
   * third of all keys, and Hive copies every key dozens of times for each statement.
   */
  private static Configuration withoutClusterDefaults() {
    Configuration hadoop = new JobConf();
    Configuration kept = new Configuration(false);

    for (Map.Entry<String, String> setting : hadoop) {
      if (!isBuiltIn(source(hadoop, setting.getKey()))
          || !CLUSTER_KEY.matcher(setting.getKey()).lookingAt()) {
        kept.set(setting.getKey(), setting.getValue());
      }
    }
    // As a resource they rank below Hive's defaults and site files. Set directly, they would win.
    Configuration lean = new Configuration(false);
    lean.addResource(kept);
    return lean;
  }

  /**
   * Hive calls {@code new HiveConf()} on threads that have no session, and so do UDFs. That must
   * not lead to a site file's metastore, nor to a {@code metastore_db} in the user's project.
   */
  private void pinNewConfigurations() throws IOException {
    Configuration site = new Configuration(false);
    for (Map.Entry<String, String> setting : template) {
      if (!isBuiltIn(source(template, setting.getKey()))) {
        site.set(setting.getKey(), setting.getValue());
      }
    }
    // The metastore's configuration also reads metastore-site.xml, which cannot change a final
    // setting.
    @SuppressWarnings("unchecked") // The field's declared type.
    Set<String> finalKeys =
        new PrivateField<>(Configuration.class, "finalParameters", Set.class).get(site);
    finalKeys.addAll(pinned(false).keySet());
    Path file = folders.newPrivate("conf").resolve("hive-site.xml");
    try (OutputStream out = Files.newOutputStream(file)) {
      site.writeXml(out);
    }
    HiveConf.setHiveSiteLocation(file.toUri().toURL());
    MetastoreConf.setHiveSiteLocation(file.toUri().toURL());
    HiveConf.setHivemetastoreSiteUrl(null);
    HiveConf.setLoadHiveServer2Config(false);
  }

  /** A new configuration with a test's settings, of which some may be pinned. */
  public HiveConf with(Map<String, String> settings) {
    HiveConf conf =
        new HiveConf(Speedup.SHARED_SETTINGS.isOnIn(settings::get) ? sharedTemplate : template);
    String site = Setting.SITE.in(settings::get);
    if (!site.isEmpty()) {
      ClusterSiteFile.read(Path.of(site), table)
          .forEach((key, value) -> conf.set(key, value, site));
    }
    settings.forEach(conf::set);
    conf.set(PinnedConf.ENGINE, PinnedConf.engineName(conf.get(PinnedConf.ENGINE)));
    return conf;
  }

  /** The settings that no test or script may change. */
  public Map<String, String> pinned(boolean stockHadoop) {
    Map<String, String> pinned =
        new HashMap<>(LocalHadoop.settings(folders.sandbox(), folders.scratch(), stockHadoop));
    for (Change setting : table) {
      if (setting.rank() == Rank.PINNED && setting.value() != null) {
        pinned.put(setting.key(), setting.value());
      }
    }
    return pinned;
  }

  /** The setting that keeps a session's downloads apart. A session deletes them as it closes. */
  public static Map<String, String> ownResourceFolder(Configuration conf) {
    Path folder =
        Path.of(conf.getRaw(LocalHadoop.WORK_FOLDER), "resources-" + SESSIONS.incrementAndGet());
    return Map.of(HiveSettings.RESOURCE_FOLDER, folder.toString());
  }

  public static boolean runsOnMr(Configuration conf) {
    return "mr".equals(conf.get(PinnedConf.ENGINE));
  }

  /** Whether a site file, the test or a script gave the setting its value. */
  public static boolean chosenByUser(Configuration conf, String key) {
    String source = source(conf, key);
    return !source.equals(SOURCE) && !isBuiltIn(source);
  }

  private static boolean isBuiltIn(String source) {
    // Hive 3 reads its defaults from a stream, and Hadoop names that by its class.
    return source.isEmpty()
        || source.contains("LoopingByteArrayInputStream")
        || source.equals("HiveConf.java")
        || source.endsWith("-default.xml");
  }

  static String source(Configuration conf, String key) {
    String[] sources = conf.getPropertySources(key);
    return sources == null ? "" : sources[sources.length - 1];
  }
}
