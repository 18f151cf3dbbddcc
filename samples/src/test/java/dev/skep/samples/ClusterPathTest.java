package dev.skep.samples;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.klarna.hiverunner.HiveRunnerExtension;
import com.klarna.hiverunner.HiveShell;
import com.klarna.hiverunner.annotations.HiveProperties;
import com.klarna.hiverunner.annotations.HiveResource;
import com.klarna.hiverunner.annotations.HiveSQL;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** A production script runs as it is: its paths live in the test's folder. */
@ExtendWith(HiveRunnerExtension.class)
class ClusterPathTest {
  @HiveProperties Map<String, String> jars = Map.of("skep.jars", "site-udfs-2.1.jar=classpath");

  @HiveResource(targetFile = "s3a://landing/sites/part-0")
  String sites = "North Weir";

  @HiveSQL(files = "cluster/codes.hql")
  HiveShell shell;

  @Test
  void abbreviatesTheLandedSites() {
    assertEquals(List.of("NW"), shell.executeQuery("SELECT * FROM code"));
  }
}
