package dev.skep.coverage.report;

import com.klarna.hiverunner.HiveShell;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Runs tests with coverage, on scripts in a folder of the test's own. */
abstract class Measured {
  @TempDir Path folder;
  CoverageRun run;

  @BeforeEach
  void beginRun() {
    run = CoverageRun.begin(folder.resolve("report"));
  }

  HiveShell.Builder measured() {
    return HiveShell.builder().listener(run.listener());
  }

  Path write(String name, String text) {
    try {
      Files.createDirectories(folder.resolve(name).getParent());
      return Files.writeString(folder.resolve(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs one test of a script, after its setup. */
  void test(String setup, String script) {
    measured().cwd(folder).setupScript(setup).script(write("a.hql", script)).run(shell -> {});
  }

  /** The lines of the terminal's report that name a gap, without the folder. */
  List<String> gaps() {
    return run.text(run.report(List.of(folder)))
        .replace(folder + File.separator, "")
        .lines()
        .filter(line -> line.contains(": no"))
        .toList();
  }
}
