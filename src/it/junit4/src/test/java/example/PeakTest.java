package example;

import static org.junit.Assert.assertEquals;

import com.klarna.hiverunner.HiveShell;
import com.klarna.hiverunner.StandaloneHiveRunner;
import com.klarna.hiverunner.annotations.HiveSQL;
import java.io.File;
import java.util.List;
import org.junit.Test;
import org.junit.runner.RunWith;

@RunWith(StandaloneHiveRunner.class)
public class PeakTest {
  @HiveSQL(files = "schema.hql")
  private HiveShell shell;

  @Test
  public void keepsTheHighestLevelOfEachSite() {
    shell
        .insertInto("default", "reading")
        .addRowsFromTsv(new File("src/test/resources/readings.tsv"))
        .commit();

    shell.execute(new File("src/test/resources/peak.hql"));

    assertEquals(
        List.of("a\t4", "b\t5", "c\tNULL"), shell.executeQuery("SELECT * FROM peak ORDER BY site"));
  }
}
