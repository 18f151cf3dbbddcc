package dev.skep.samples;

import static dev.skep.table.TableAssert.assertThat;

import com.klarna.hiverunner.HiveRunnerExtension;
import com.klarna.hiverunner.HiveShell;
import com.klarna.hiverunner.annotations.HiveRunnerSetup;
import com.klarna.hiverunner.annotations.HiveSQL;
import com.klarna.hiverunner.config.HiveRunnerConfig;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Runs on the HiveServer2 that SAMPLE_CLUSTER_URL names, or else on the embedded engine. */
@ExtendWith(HiveRunnerExtension.class)
class ClusterTest {
  @HiveRunnerSetup static final HiveRunnerConfig CONFIG = new HiveRunnerConfig();

  static {
    CONFIG.setJdbcUrl(System.getenv().getOrDefault("SAMPLE_CLUSTER_URL", ""));
    CONFIG.setJdbcUser("ann");
  }

  /** The test owns the databases that this script creates, and they are dropped at its end. */
  @HiveSQL(files = "readings/schema.hql")
  HiveShell shell;

  @Test
  void keepsTheHighestLevel() {
    shell.insertInto("raw", "reading").addRow("a", 3).addRow("a", 4).commit();

    shell.execute(Path.of("src/test/resources/readings/peak.hql"));

    assertThat(shell.query("SELECT * FROM mart.peak")).hasRows("site | level \n a | 4");
  }
}
