package dev.skep.jobs;

import static org.junit.jupiter.api.Assumptions.abort;

import com.klarna.hiverunner.HiveShell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a shell and a project folder, and skips it where no job can be guarded. */
abstract class JobTests {
  @TempDir Path project;
  HiveShell shell;

  @BeforeEach
  void startShell() throws IOException {
    shell =
        HiveShell.builder()
            .cwd(project)
            .clock(LocalDateTime.of(2024, 3, 2, 1, 0))
            .setting("hive.local.time.zone", "Asia/Tokyo")
            .variable("day", "of the test")
            .timeout(Duration.ofMinutes(2))
            .start();
    try {
      var unused = run("true");
    } catch (IllegalStateException e) {
      // Where the guard should work, a failure to start it must not hide all these tests.
      if (!String.valueOf(e.getMessage()).matches(".*machine: (this is|Perl|Bash|ptrace:).*")) {
        throw e;
      }
      abort(e.getMessage());
    }
  }

  @AfterEach
  void closeShell() {
    shell.close();
  }

  Path write(String name, String text) throws IOException {
    Path file = Files.writeString(project.resolve(name), text);
    var unused = file.toFile().setExecutable(true);
    return file;
  }

  ShellJob job(String script) throws IOException {
    return ShellJob.of(write("job.sh", script));
  }

  JobResult run(String script) throws IOException {
    return job(script).runToAnyExit(shell);
  }
}
