package dev.skep.coverage.internal.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.skep.internal.settings.Setting;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One run of a suite with coverage. Each of its JVMs writes a part into the folder, and the report
 * is made of all parts that bear the run's name.
 */
public record CoverageRun(Path folder, String name) implements Serializable {

  /** Surefire gives the forks of one build the same time stamp. */
  private static final Pattern SUREFIRE = Pattern.compile("(\\S+)-jvmRun\\d+");

  /** Begins the name of a run whose report the command writes, once all its JVMs are done. */
  private static final String BY_COMMAND = "skep-command-";

  private static final String THIS_JVM = UUID.randomUUID().toString();
  private static final String PART = ".part.jsonl";

  /**
   * Begins a run whose caller will ask for the {@link #report}.
   *
   * @throws UncheckedIOException if the folder cannot be written
   */
  public static CoverageRun begin(Path folder) {
    CoverageRun run = new CoverageRun(folder.toAbsolutePath(), BY_COMMAND + UUID.randomUUID());
    run.clearOtherRuns();
    return run;
  }

  /** The run that this JVM's system properties describe. */
  public static CoverageRun current() {
    String folder = Setting.COVERAGE.in(System::getProperty);
    if (folder.isBlank() || folder.equals("true")) {
      throw new IllegalArgumentException(
          "%s names the folder for the report, as in -D%1$s=target/skep-coverage."
              .formatted(Setting.COVERAGE));
    }
    String name = Setting.COVERAGE_RUN.in(System::getProperty);
    if (name.isEmpty()) {
      Matcher fork = SUREFIRE.matcher(System.getProperty("sun.java.command", ""));
      name = fork.find() ? fork.group(1) : THIS_JVM;
    }
    return new CoverageRun(Path.of(folder).toAbsolutePath(), name);
  }

  /** The system properties that make a JVM a part of this run. */
  public Map<String, String> properties() {
    return Map.of(Setting.COVERAGE.key(), folder.toString(), Setting.COVERAGE_RUN.key(), name);
  }

  /** Adds this JVM to the run. Under a build tool, it reports on the run so far when it exits. */
  public CoverageRecorder join() {
    clearOtherRuns();
    if (!name.startsWith(BY_COMMAND)) {
      Runtime.getRuntime().addShutdownHook(new Thread(this::reportAtExit, "skep-coverage"));
    }
    return new CoverageRecorder(parts().resolve(prefix() + THIS_JVM + PART));
  }

  /** Surefire no longer passes {@link System#err} on when its JVM exits. */
  private void reportAtExit() {
    PrintStream terminal = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
    terminal.print(CoverageText.of(report(List.of()), folder));
  }

  /**
   * Merges the parts, and writes the report's files.
   *
   * @param folders where to look for scripts that no test runs, besides the folders of the others
   */
  public CoverageReport report(List<Path> folders) {
    try (FileChannel lock = FileChannel.open(parts().resolve("lock"), CREATE, WRITE);
        FileLock unused = lock.lock()) {
      List<CoverageRecorder.Entry> entries = new ArrayList<>();
      for (Path part : listParts(true)) {
        entries.addAll(JsonLines.read(part, CoverageRecorder.Entry.class));
      }
      CoverageReport report = CoverageReport.of(entries, folders);
      Files.write(folder.resolve("lcov.info"), Lcov.of(report).getBytes(UTF_8));
      Files.write(folder.resolve("coverage.xml"), Cobertura.of(report).getBytes(UTF_8));
      Files.write(folder.resolve("index.html"), CoveragePage.of(report).getBytes(UTF_8));
      return report;
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  private void clearOtherRuns() {
    try {
      Files.createDirectories(parts());
      for (Path part : listParts(false)) {
        Files.deleteIfExists(part);
      }
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  private List<Path> listParts(boolean ofThisRun) throws IOException {
    try (Stream<Path> files = Files.list(parts())) {
      return files
          .filter(file -> file.toString().endsWith(PART))
          .filter(file -> String.valueOf(file.getFileName()).startsWith(prefix()) == ofThisRun)
          .sorted()
          .toList();
    }
  }

  private Path parts() {
    return folder.resolve(".skep-parts");
  }

  private String prefix() {
    return UUID.nameUUIDFromBytes(name.getBytes(UTF_8)) + "-";
  }

  private UncheckedIOException unwritable(IOException cause) {
    return new UncheckedIOException(
        "Cannot write the coverage report into %s: %s".formatted(folder, cause), cause);
  }
}
