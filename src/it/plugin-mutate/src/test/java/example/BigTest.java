package example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.klarna.hiverunner.HiveRunnerExtension;
import com.klarna.hiverunner.HiveShell;
import com.klarna.hiverunner.annotations.HiveSQL;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(HiveRunnerExtension.class)
class BigTest {
  @HiveSQL HiveShell shell;

  @Test
  void keepsOnlyLargeNumbers() {
    shell.execute("CREATE TABLE t (n INT)");
    shell.insertInto("default", "t").withAllColumns().addRow(0).addRow(2).commit();

    assertEquals(List.of("2"), shell.executeQuery(Path.of("target/classes/etl/big.hql")));
  }
}
