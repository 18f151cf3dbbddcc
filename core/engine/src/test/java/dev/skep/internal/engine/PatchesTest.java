package dev.skep.internal.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.klarna.hiverunner.HiveShell;
import dev.skep.internal.engine.patch.ClassPatch;
import dev.skep.internal.settings.Speedup;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PatchesTest {

  @Test
  void eachPatchFitsThisHiveAndHasBeenApplied() throws Exception {
    HiveShell.builder().run(shell -> shell.execute("SELECT 1"));

    assertThat(StartUp.patches()).hasSizeGreaterThan(5).noneMatch(ClassPatch::isPending);
    for (ClassPatch patch : StartUp.patches()) {
      // This also covers a patch that only some projects need.
      assertThatCode(patch::edited).as("%s", patch).doesNotThrowAnyException();
    }
  }

  /** A class-data archive keeps such a class, and a later JVM could not switch its speed-up off. */
  @Test
  void aClassThatASpeedupHasEditedDoesNotClaimToComeFromHivesJar() throws Exception {
    HiveShell.builder().run(shell -> shell.execute("SELECT 1"));

    Class<?> edited = Class.forName("org.apache.hadoop.hive.ql.optimizer.ColumnPrunerProcCtx");
    assertThat(edited.getProtectionDomain().getCodeSource().getLocation()).isNull();
  }

  @Test
  void aSpeedupThatDoesNotFitIsReported() {
    ClassPatch patch =
        new ClassPatch("org.apache.hadoop.hive.ql.Driver")
            .remove("absent")
            .forSpeedup(Speedup.SMALL_BUFFERS);
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    PrintStream original = System.err;
    System.setErr(new PrintStream(printed, true, UTF_8));
    try {
      patch.apply();
    } finally {
      System.setErr(original);
    }

    assertThat(printed.toString(UTF_8))
        .contains("it has no method absent", "without the speed-up smallBuffers");
    assertThat(patch.isPending()).isTrue();
  }

  @Test
  void aJvmThatHasUsedHiveAlreadyAndHasItFirstOnItsClassPathRunsATestAndExits(@TempDir Path folder)
      throws Exception {
    String hiveExec =
        Path.of(HiveConf.class.getProtectionDomain().getCodeSource().getLocation().toURI())
            .toString();
    Path output = folder.resolve("output");
    Process jvm =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                hiveExec + File.pathSeparator + System.getProperty("java.class.path"),
                AfterAUdfTest.class.getName())
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      assertThat(jvm.waitFor(3, TimeUnit.MINUTES)).isTrue();
    } finally {
      jvm.destroyForcibly();
    }

    assertThat(output).hasContent("[a\t3.75, a\t3.75, a\t3.75]");
  }

  @Test
  void aClassThatIsNotAsExpectedStopsTheStart() {
    ClassPatch patch =
        new ClassPatch("org.apache.hadoop.hive.ql.Driver")
            .replaceConstant("run", "absent", "other");

    assertThatIllegalStateException()
        .isThrownBy(patch::apply)
        .withMessageContainingAll(
            "org.apache.hadoop.hive.ql.Driver", "its method run does not use absent");
  }

  /** Loads a class that needs a patch, as a UDF's own unit test may, before Skep starts. */
  static final class AfterAUdfTest {
    public static void main(String[] args) {
      SessionState unused = SessionState.get();
      try (HiveShell shell = HiveShell.builder().start()) {
        List<String> sums = new ArrayList<>();
        for (String format : List.of("ORC", "PARQUET", "AVRO")) {
          shell.execute(
              "CREATE TABLE %s_t (k STRING, n DECIMAL(5, 2)) STORED AS %1$s".formatted(format));
          shell
              .insertInto("default", format + "_t")
              .addRow("a", "1.25")
              .addRow("a", "2.5")
              .commit();
          sums.addAll(
              shell.executeQuery("SELECT k, sum(n) FROM %s_t GROUP BY k".formatted(format)));
        }
        // Hive 3 would print this one's stack trace.
        Throwable unusedFailure = catchThrowable(() -> shell.execute("SELEKT 1"));
        System.out.println(sums);
      }
    }
  }
}
