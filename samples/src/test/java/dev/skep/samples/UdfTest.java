package dev.skep.samples;

import static dev.skep.table.TableAssert.assertThat;

import com.klarna.hiverunner.HiveRunnerExtension;
import com.klarna.hiverunner.HiveShell;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A function from the test's class path needs no jar. The shell comes as a parameter. */
@ExtendWith(HiveRunnerExtension.class)
class UdfTest {

  @ParameterizedTest
  @ValueSource(strings = {"mr", "tez"})
  void abbreviatesNames(String engine, HiveShell shell) {
    shell.execute("SET hive.execution.engine=" + engine);
    shell.execute("CREATE TEMPORARY FUNCTION initials AS 'dev.skep.samples.Initials'");
    shell.execute("CREATE TABLE site (name STRING)");
    shell.insertInto("default", "site").addRow("North Weir").addRow("New Well").commit();

    assertThat(
            shell.query(
                "SELECT initials(name) AS code, count(*) AS n FROM site GROUP BY initials(name)"))
        .hasRows("code | n \n NW | 2");
  }
}
