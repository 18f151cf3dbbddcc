package dev.skep.samples;

import static org.junit.Assert.assertEquals;

import com.klarna.hiverunner.HiveShell;
import com.klarna.hiverunner.StandaloneHiveRunner;
import com.klarna.hiverunner.annotations.HiveRunnerSetup;
import com.klarna.hiverunner.annotations.HiveSQL;
import com.klarna.hiverunner.config.HiveRunnerConfig;
import java.util.List;
import java.util.Map;
import org.junit.Test;
import org.junit.runner.RunWith;

/** Configuration in code: a timeout, and the settings that HiveRunner runs Hive with. */
@RunWith(StandaloneHiveRunner.class)
public class HiveRunnerSettingsTest {
  @HiveRunnerSetup static final HiveRunnerConfig CONFIG = new HiveRunnerConfig();

  static {
    CONFIG.setTimeoutEnabled(true);
    CONFIG.setTimeoutSeconds(120);
    Map<String, String> settings = CONFIG.getHiveConfSystemOverride();
    settings.put("hive.cbo.enable", "false");
    settings.put("hive.auto.convert.join", "false");
    settings.put("hive.stats.autogather", "false");
    settings.put("hive.support.concurrency", "false");
  }

  @HiveSQL(files = "readings/schema.hql")
  HiveShell shell;

  @Test
  public void joinsInTheReducer() {
    shell.insertInto("raw", "reading").addRow("b", 2).addRow("a", 1).commit();

    // A reducer sorts by the join's key, where a map join would keep the rows' own order.
    assertEquals(
        List.of("a", "b"),
        shell.executeQuery(
            "SELECT l.site FROM raw.reading l JOIN raw.reading r ON l.site = r.site"));
  }
}
