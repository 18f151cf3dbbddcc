package dev.skep.samples;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.klarna.hiverunner.HiveRunnerExtension;
import com.klarna.hiverunner.HiveShell;
import com.klarna.hiverunner.annotations.HiveSQL;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Needs the emulator and the engine that this module's POM gives to Surefire. */
@Tag("beeline")
@ExtendWith(HiveRunnerExtension.class)
class BeelineTest {
  @HiveSQL(files = "beeline/nightly.sql", autoStart = false)
  HiveShell shell;

  @Test
  void runsTheImportedScripts() {
    shell.setCwd(Path.of("src/test/resources"));
    shell.start();

    assertEquals("tez", shell.getHiveConf().get("hive.execution.engine"));
    assertEquals(List.of("a\t4"), shell.executeQuery("SELECT * FROM mart.peak"));
  }
}
