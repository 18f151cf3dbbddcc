package example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.klarna.hiverunner.HiveShell;
import java.lang.management.ManagementFactory;
import java.util.List;
import org.junit.jupiter.api.Test;

public class PreparedJvmTest {

  public static String twice(String text) {
    return text + text;
  }

  @Test
  void hasTheArchiveAndTheProjectsOwnFlags() {
    String flags = ManagementFactory.getRuntimeMXBean().getInputArguments().toString();

    boolean before25 = Runtime.version().feature() < 25;
    assertTrue(flags.contains(before25 ? "-XX:SharedArchiveFile=" : "-XX:AOTCache="), flags);
    assertEquals("kept", System.getProperty("own.flag"));
    assertTrue(System.getProperty("java.class.path").contains("test-classes"));
  }

  @Test
  void hiveSeesTheProjectsClasses() {
    try (HiveShell shell = HiveShell.builder().start()) {
      assertEquals(
          List.of("abab"),
          shell.executeQuery("SELECT reflect('example.PreparedJvmTest', 'twice', 'ab')"));
    }
  }
}
