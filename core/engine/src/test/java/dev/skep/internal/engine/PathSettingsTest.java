package dev.skep.internal.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.klarna.hiverunner.HiveShell;
import dev.skep.hadoop.internal.Folders;
import dev.skep.hadoop.internal.PrivateField;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.tez.dag.api.TezConfiguration;
import org.apache.tez.runtime.library.api.TezRuntimeConfiguration;
import org.junit.jupiter.api.Test;

/** No setting makes Hive, Tez or Hadoop write or delete outside the sandbox. */
class PathSettingsTest extends BesideAProject {
  private static final Pattern PATH_KEY =
      Pattern.compile(
          "(?i).*(dirs?|directory|directories|[._-](paths?|location|folder|files?|root|home))");
  private static final Pattern PATH_VALUE = Pattern.compile("/.*|.*(tmp|user\\.home).*");
  private static final Pattern SWITCH_OR_NUMBER = Pattern.compile("true|false|-?\\d.*");

  private static final String WORK =
      """
      ADD FILE hdfs:///lookup.txt;
      CREATE TABLE u AS SELECT a.n FROM t a JOIN t b ON a.n = b.n GROUP BY a.n;
      SET hive.session.history.enabled=true;
      DROP TABLE t
      """;

  @Test
  void everySettingThatLooksLikeAPathIsClassified() throws IOException {
    List<String> lines = classes().values().stream().flatMap(List::stream).toList();

    assertThat(pathKeys().filter(key -> lines.stream().noneMatch(key::matches)))
        .as("settings to add to path-settings.txt, and to pin if they bypass Hadoop's file system")
        .isEmpty();
  }

  @Test
  void aPinnedPathKeepsItsValueByEveryRoute() throws IOException {
    List<String> keys = new ArrayList<>(keys("pinned"));
    assertThat(keys).contains("hive.downloaded.resources.dir", "tez.staging-dir");
    keys.add("mapred.local.dir");
    HiveShell.Builder builder = withLookup();
    keys.forEach(key -> builder.setting(key, project.toString()));
    try (HiveShell shell = builder.start()) {
      for (String key : keys) {
        shell.execute("SET " + key + "=" + project);
        shell.getHiveConf().set(key, project.toString());
        shell.getHiveConf().unset(key);
      }
      shell.execute("RESET -d hive.downloaded.resources.dir hive.exec.local.scratchdir");
      for (String key : keys) {
        assertThat(shell.getHiveConf().get(key))
            .as(key)
            .startsWith(shell.getBaseDir().getParent().toString());
      }
      createNumbers(shell);
      shell.execute(WORK);
    }
    assertProjectIsUntouched();
  }

  @Test
  void aGuardedPathIsRefusedOrLivesInTheSandbox() throws IOException {
    try (HiveShell shell = withLookup().start()) {
      createNumbers(shell);
      for (String key : keys("guarded")) {
        shell.getHiveConf().set(key, project.toString());
      }
      try {
        shell.execute(WORK);
      } catch (IllegalArgumentException refusal) {
        assertThat(refusal).hasMessageContaining("Skep refuses to change " + project);
      }
    }
    assertProjectIsUntouched();
  }

  @Test
  void anotherTemporaryFolderAndDebugOutputLeaveNoFiles() throws IOException {
    List<Path> before = drawings();
    try (HiveShell shell = withLookup().start()) {
      createNumbers(shell);
      shell.execute("SET tez.generate.debug.artifacts=true; SET system:java.io.tmpdir=" + project);
      shell.execute(WORK);
    }
    assertProjectIsUntouched();
    assertThat(drawings()).hasSameElementsAs(before);
  }

  private List<Path> drawings() throws IOException {
    return Folders.entries(project.getParent()).stream()
        .filter(file -> file.toString().endsWith(".dot"))
        .toList();
  }

  private HiveShell.Builder withLookup() {
    return builder().resource("hdfs:///lookup.txt", "1");
  }

  private void assertProjectIsUntouched() throws IOException {
    assertThat(Folders.entries(project)).containsExactly(precious);
    assertThat(precious).hasContent("7");
  }

  private static List<String> keys(String kind) throws IOException {
    List<String> lines = classes().get(kind);
    return pathKeys().filter(key -> lines.stream().anyMatch(key::matches)).toList();
  }

  private static Map<String, List<String>> classes() throws IOException {
    Map<String, List<String>> classes = new LinkedHashMap<>();
    List<String> current = new ArrayList<>();
    String text = IOUtils.resourceToString("/engine/path-settings.txt", UTF_8);
    for (String line : text.lines().toList()) {
      if (line.startsWith("[")) {
        current = new ArrayList<>();
        classes.put(line.substring(1, line.indexOf(']')), current);
      } else if (!line.isEmpty()) {
        current.add(line);
      }
    }
    return classes;
  }

  private static Stream<String> pathKeys() {
    Map<String, String> defaults = new TreeMap<>();
    Set<?> tez =
        new PrivateField<>(TezConfiguration.class, "PropertyScope", Map.class).get(null).keySet();
    Stream.concat(tez.stream(), TezRuntimeConfiguration.getRuntimeConfigKeySet().stream())
        .forEach(key -> defaults.put(key.toString(), ""));
    Configuration hadoop = new Configuration(false);
    hadoop.setAllowNullValueProperties(true);
    Stream.of("core", "mapred", "yarn").forEach(part -> hadoop.addResource(part + "-default.xml"));
    hadoop.forEach(setting -> defaults.put(setting.getKey(), setting.getValue()));
    for (HiveConf.ConfVars setting : HiveConf.ConfVars.values()) {
      defaults.put(setting.varname, String.valueOf(setting.getDefaultExpr()));
    }
    for (MetastoreConf.ConfVars setting : MetastoreConf.ConfVars.values()) {
      defaults.put(setting.getVarname(), String.valueOf(setting.getDefaultVal()));
    }
    return defaults.keySet().stream()
        .filter(key -> !SWITCH_OR_NUMBER.matcher(defaults.get(key)).matches())
        .filter(
            key ->
                PATH_KEY.matcher(key).matches() || PATH_VALUE.matcher(defaults.get(key)).matches());
  }
}
