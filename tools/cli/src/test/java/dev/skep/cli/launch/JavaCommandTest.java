package dev.skep.cli.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JavaCommandTest {

  @Test
  void aFlagReachesTheJvmAsItWasWritten(@TempDir Path folder) throws Exception {
    String value = "C:\\new folder\\t \"quoted\" 'and' #more @x";
    String flags =
        JavaCommand.flagFile(folder.resolve("my files/flags"), List.of("-Dvalue=" + value));
    JavaCommand java =
        new JavaCommand(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    List<String> output = new ArrayList<>();

    int exit =
        java.run(folder, List.of(flags, "-XshowSettings:properties", "-version"), output::add);

    assertThat(exit).isZero();
    assertThat(output).contains("    value = " + value);
  }
}
