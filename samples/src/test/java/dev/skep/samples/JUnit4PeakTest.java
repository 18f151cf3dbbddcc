package dev.skep.samples;

import static org.junit.Assert.assertEquals;

import com.klarna.hiverunner.HiveShell;
import com.klarna.hiverunner.StandaloneHiveRunner;
import com.klarna.hiverunner.annotations.HiveSQL;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import org.junit.Test;
import org.junit.runner.RunWith;

/** A test as HiveRunner's users know it: a TSV fixture, a script, and rows as text. */
@RunWith(StandaloneHiveRunner.class)
public class JUnit4PeakTest {
  @HiveSQL(files = "readings/schema.hql")
  private HiveShell shell;

  @Test
  public void keepsTheHighestLevelOfEachSite() {
    shell
        .insertInto("raw", "reading")
        .addRowsFromTsv(new File("src/test/resources/readings/readings.tsv"))
        .commit();

    shell.execute(Path.of("src/test/resources/readings/peak.hql"));

    assertEquals(
        List.of("a\t4", "b\t5", "c\tNULL"),
        shell.executeQuery("SELECT * FROM mart.peak ORDER BY site"));
  }
}
