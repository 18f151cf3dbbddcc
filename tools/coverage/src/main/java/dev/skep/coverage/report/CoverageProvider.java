package dev.skep.coverage.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.internal.settings.Setting;
import dev.skep.internal.shell.KnownFailure;
import dev.skep.internal.shell.StatementListener;
import dev.skep.internal.shell.TestPlan;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Measures the tests that a build tool runs, while {@link Setting#COVERAGE} names a folder. JUnit
 * makes their shells, so nobody can give those a listener.
 */
public final class CoverageProvider implements StatementListener.Provider {

  /** Surefire gives the forks of one build the same time stamp. */
  private static final Pattern SUREFIRE = Pattern.compile("(\\S+)-jvmRun\\d+");

  private final Map<String, CoverageRun> runs = new ConcurrentHashMap<>();

  @Override
  public Optional<StatementListener> listenTo(TestPlan plan) {
    return Optional.ofNullable(System.getProperty(Setting.COVERAGE.key()))
        .filter(folder -> !plan.listeners().contains(KnownFailure.MARK))
        .map(folder -> runs.computeIfAbsent(folder, CoverageProvider::join).listener());
  }

  /** Adds this JVM to its run. When the JVM exits, it reports on the run so far. */
  private static CoverageRun join(String folder) {
    if (folder.isBlank() || folder.equals("true")) {
      throw new IllegalArgumentException(
          "%s names the folder for the report, as in -D%1$s=target/skep-coverage."
              .formatted(Setting.COVERAGE));
    }
    String name = Setting.COVERAGE_RUN.in(System::getProperty);
    if (name.isEmpty()) {
      Matcher fork = SUREFIRE.matcher(System.getProperty("sun.java.command", ""));
      name = fork.find() ? fork.group(1) : UUID.randomUUID().toString();
    }
    CoverageRun run = new CoverageRun(Path.of(folder), name);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> report(run), "skep-coverage"));
    return run;
  }

  /** Surefire no longer passes {@link System#err} on when its JVM exits. */
  private static void report(CoverageRun run) {
    PrintStream terminal = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
    try {
      terminal.print(run.text(run.report(List.of())));
    } catch (IllegalStateException | UncheckedIOException e) {
      terminal.println("There is no coverage report. " + e.getMessage());
    }
  }
}
