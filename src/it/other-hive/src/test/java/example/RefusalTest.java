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
            "skep-core runs on Hive 4.0.1",
            "hive-exec-3.1.3.jar",
            "<artifactId>skep-hive3</artifactId>",
            "<artifactId>hive-exec</artifactId><version>4.0.1</version>");
  }
}
