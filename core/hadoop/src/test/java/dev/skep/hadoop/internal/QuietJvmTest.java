package dev.skep.hadoop.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchIOException;

import dev.skep.hadoop.internal.log.EngineLog;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.MapTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;

/** What can happen only once in a JVM is tried in a new one. */
class QuietJvmTest {
  @TempDir Path temporary;

  @Test
  void withNoFlagsAndNoLoggingSetUpNothingIsPrinted() throws Exception {
    assertThat(output()).isEqualTo("asserts: engine false, user true; captured: true\n");
  }

  @Test
  void aUsersLoggingSetUpIsKept() throws Exception {
    Path configuration =
        Files.writeString(
            temporary.resolve("log4j2.properties"),
            """
            appender.console.type = Console
            appender.console.name = console
            appender.console.layout.type = PatternLayout
            appender.console.layout.pattern = mine: %m%n
            rootLogger = ERROR, console
            """);

    assertThat(output("-Dlog4j2.configurationFile=" + configuration))
        .isEqualTo("mine: an error\nasserts: engine false, user true; captured: true\n");
  }

  private String output(String... flags) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of(flags));
    command.addAll(List.of("-ea", "-XX:TieredStopAtLevel=1"));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Probe.class.getName()));
    Path old = Files.createDirectories(temporary.resolve("old/data"));
    Files.writeString(old.resolve("file"), "precious");
    // The kernel stamps files with a clock that is a few milliseconds coarse.
    Thread.sleep(20);
    command.add(old.toString());
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }

  static final class Probe {
    private Probe() {}

    public static void main(String[] arguments) throws Exception {
      JdkAccess.open();
      ProductionAssertions.disable();
      URI.class.getDeclaredField("string").setAccessible(true);
      try (var log = EngineLog.capture(false);
          TestSandbox sandbox = TestSandbox.open(false)) {
        LoggerFactory.getLogger("org.apache.hadoop.X").error("an error");
        org.apache.log4j.Logger.getLogger("org.apache.pig.X").warn("Log4j 1");
        java.util.logging.Logger.getLogger("org.apache.parquet.X").warning("the JDK's");
        assertThat(new Text("a")).as("Hadoop compares through Unsafe").isLessThan(new Text("b"));

        // A temporary folder from before this JVM is not the test's, even once it has changed.
        Path old = Path.of(arguments[0]);
        Files.createFile(old.resolve("touched"));
        assertThat(catchIOException(() -> sandbox.write(old.resolve("file"), "lost")))
            .hasMessageContaining(LocalHadoop.WRITABLE_PATHS);

        System.out.printf(
            "asserts: engine %b, user %b; captured: %b\n",
            MapTask.class.desiredAssertionStatus(),
            Probe.class.desiredAssertionStatus(),
            log.text().contains("ERROR X: an error"));
      }
    }
  }
}
