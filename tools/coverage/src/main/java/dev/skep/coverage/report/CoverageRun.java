package dev.skep.coverage.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.skep.coverage.internal.ReportFolder;
import dev.skep.internal.shell.StatementListener;
import java.io.IOException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One run of a suite with coverage. Each of its JVMs adds what it finds to a file of its own, and
 * the report is made of the files that bear the run's name. So runs can share a folder.
 */
public final class CoverageRun implements Serializable {
  private static final long serialVersionUID = 1L;

  private static final Map<String, String> MARKS =
      Map.of(
          "index.html", "'unsafe-inline'[^>]*>\n<title>SQL coverage",
          "coverage.xml", "<coverage [^>]*version=\"skep",
          "sonar-coverage.xml", "<!-- Skep, on ",
          "lcov.info", "\\A(TN:skep|TN:\nSF:.*\\.(?i:hql|sql|ddl|hive|q)\n|\\z)");

  private static final String THIS_JVM = UUID.randomUUID().toString();
  private static final Duration LONGEST_RUN = Duration.ofDays(1);

  /** By the files that they write. A recorder knows which rules earlier tests have met. */
  private static final Map<Path, CoverageRecorder> RECORDERS = new ConcurrentHashMap<>();

  private final String folder;
  private final String name;

  /**
   * Makes the folder ready.
   *
   * @param name the same in all JVMs of the run
   */
  CoverageRun(Path folder, String name) {
    this.folder = folder.toAbsolutePath().normalize().toString();
    this.name = UUID.nameUUIDFromBytes(name.getBytes(UTF_8)).toString();
    reports().clear();
    try {
      Files.createDirectories(parts());
      long oldest = Instant.now().minus(LONGEST_RUN).toEpochMilli();
      deleteParts(part -> part.toFile().lastModified() < oldest && !isOwn(part));
    } catch (IOException e) {
      throw reports().unwritable(e);
    }
  }

  /**
   * Begins a run, whose caller will {@link #finish} it.
   *
   * @throws UncheckedIOException if the folder cannot be written, or has a user's file in the way
   */
  public static CoverageRun begin(Path folder) {
    return new CoverageRun(folder, UUID.randomUUID().toString());
  }

  /** A listener that makes one test a part of this run. Any JVM may ask for one. */
  public StatementListener listener() {
    return new CoverageListener(recorder());
  }

  /**
   * Writes the report's files, and prints the gaps.
   *
   * @param folders where to look for scripts that no test runs, besides the folders of the others
   * @param minimum the percentage that is required, or null
   * @return whether the coverage is enough
   */
  public boolean finish(List<Path> folders, @Nullable BigDecimal minimum, Consumer<String> out) {
    CoverageReport report = report(folders);
    text(report).lines().forEach(out);
    try {
      deleteParts(this::isOwn);
    } catch (IOException e) {
      throw reports().unwritable(e);
    }
    Optional<String> shortfall =
        Optional.ofNullable(minimum).flatMap(least -> report.total().shortfall("coverage", least));
    shortfall.ifPresent(out);
    return shortfall.isEmpty();
  }

  CoverageRecorder recorder() {
    return RECORDERS.computeIfAbsent(
        parts().resolve(name + "-" + THIS_JVM + ".jsonl"), CoverageRecorder::new);
  }

  String text(CoverageReport report) {
    return CoverageText.of(report, Path.of(folder, "index.html"));
  }

  /** Adds up what the run's JVMs have found so far, and writes the report's files. */
  @SuppressWarnings("try") // The lock is only held.
  CoverageReport report(List<Path> folders) {
    // Of two forks that end together, the one that has read more must write last.
    try (FileChannel lock = FileChannel.open(parts().resolve("lock"), CREATE, WRITE);
        FileLock unused = lock.lock()) {
      List<CoverageRecorder.Entry> entries = new ArrayList<>();
      for (Path part : listParts(this::isOwn)) {
        entries.addAll(CoverageRecorder.read(part));
      }
      CoverageReport report = CoverageReport.of(entries, folders);
      reports().write("lcov.info", Lcov.of(report));
      reports().write("coverage.xml", Cobertura.of(report));
      reports().write("sonar-coverage.xml", SonarCoverage.of(report));
      reports().write("index.html", CoveragePage.of(report));
      return report;
    } catch (IOException e) {
      throw reports().unwritable(e);
    }
  }

  private void deleteParts(Predicate<Path> unwanted) throws IOException {
    for (Path part : listParts(unwanted)) {
      Files.deleteIfExists(part);
    }
  }

  private List<Path> listParts(Predicate<Path> wanted) throws IOException {
    try (Stream<Path> files = Files.list(parts())) {
      return files
          .filter(file -> file.toString().endsWith(".jsonl"))
          .filter(wanted)
          .sorted()
          .toList();
    }
  }

  private boolean isOwn(Path part) {
    return String.valueOf(part.getFileName()).startsWith(name);
  }

  private Path parts() {
    return Path.of(folder, ".skep-parts");
  }

  private ReportFolder reports() {
    return new ReportFolder(Path.of(folder), MARKS);
  }
}
