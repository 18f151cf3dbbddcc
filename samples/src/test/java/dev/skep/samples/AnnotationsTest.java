package dev.skep.samples;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.klarna.hiverunner.HiveRunnerExtension;
import com.klarna.hiverunner.HiveShell;
import com.klarna.hiverunner.annotations.HiveProperties;
import com.klarna.hiverunner.annotations.HiveResource;
import com.klarna.hiverunner.annotations.HiveSQL;
import com.klarna.hiverunner.annotations.HiveSetupScript;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Settings, a setup script and a data file, all given by fields. */
@ExtendWith(HiveRunnerExtension.class)
class AnnotationsTest {
  @HiveProperties Map<String, String> settings = Map.of("landing", "${hadoop.tmp.dir}/landing");

  @HiveSetupScript
  String table =
      """
      CREATE EXTERNAL TABLE reading (site STRING, level INT)
      ROW FORMAT DELIMITED FIELDS TERMINATED BY ','
      LOCATION '${hiveconf:landing}'
      """;

  @HiveResource(targetFile = "${hiveconf:landing}/today.csv")
  String rows = "a,3\nb,5";

  @HiveSQL(autoStart = false)
  HiveShell shell;

  @Test
  void readsTheLandedFile() {
    shell.setHiveVarValue("floor", "4");
    shell.start();

    assertEquals(
        List.of("b"), shell.executeQuery("SELECT site FROM reading WHERE level > ${floor}"));
  }
}
