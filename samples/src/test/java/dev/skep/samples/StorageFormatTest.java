package dev.skep.samples;

import static org.junit.Assert.assertEquals;

import com.klarna.hiverunner.HiveShell;
import com.klarna.hiverunner.StandaloneHiveRunner;
import com.klarna.hiverunner.annotations.HiveSQL;
import java.util.List;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.MethodRule;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

/** The JUnit 4 rule, under another runner. */
@RunWith(Parameterized.class)
public class StorageFormatTest {
  @Rule public final MethodRule hive = StandaloneHiveRunner.rule();
  @HiveSQL HiveShell shell;
  @Parameterized.Parameter public String format;

  @Parameterized.Parameters(name = "{0}")
  public static List<String> formats() {
    return List.of("TEXTFILE", "ORC", "PARQUET");
  }

  @Test
  public void readsBackWhatItStores() {
    shell.execute("CREATE TABLE reading (level INT) STORED AS " + format);
    shell.insertInto("default", "reading").addRow(3).commit();

    assertEquals(List.of("3"), shell.executeQuery("SELECT * FROM reading"));
  }
}
