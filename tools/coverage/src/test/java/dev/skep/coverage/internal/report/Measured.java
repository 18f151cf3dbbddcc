package dev.skep.coverage.internal.report;

import com.klarna.hiverunner.HiveShell;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Runs tests with coverage, on scripts in a folder of the test's own. */
abstract class Measured {
  @TempDir Path folder;
  CoverageRun run;

  @BeforeEach
  void beginRun() {
    run = CoverageRun.begin(folder.resolve("report"));
    run.properties().forEach(System::setProperty);
  }

  @AfterEach
  void endRun() {
    run.properties().keySet().forEach(System::clearProperty);
  }

  Path write(String name, String text) {
    try {
      return Files.writeString(folder.resolve(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs one test of a script, after its setup. */
  void test(String setup, String script) {
    HiveShell.builder()
        .cwd(folder)
        .setupScript(setup)
        .script(write("a.hql", script))
        .run(shell -> {});
  }

  /** The lines of the terminal's report that name a gap, without the folder. */
  List<String> gaps() {
    return CoverageText.of(run.report(List.of(folder)), folder)
        .replace(folder + File.separator, "")
        .lines()
        .filter(line -> line.contains(": no"))
        .toList();
  }
}
