package example;

import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import com.klarna.hiverunner.HiveShell;
import org.junit.jupiter.api.Test;

class RefusalTest {

  @Test
  void namesTheJarAndTheLinesToPaste() {
    assertThatIllegalStateException()
        .isThrownBy(() -> HiveShell.builder().start())
        .withMessageContainingAll(
            "hive-storage-api-2.8.1.jar displaces hive-exec-4.0.1.jar",
            "<exclude>org.apache.hadoop:hadoop-client-api</exclude>",
            "exclude(group = \"org.apache.hive\", module = \"hive-storage-api\")");
  }
}
