package dev.skep.cli.suite;

import static java.util.stream.Collectors.joining;

import dev.skep.cli.options.UsageException;
import dev.skep.yaml.internal.format.BadFileException;
import dev.skep.yaml.internal.format.TestFiles;
import dev.skep.yaml.internal.format.TestReader;
import dev.skep.yaml.internal.format.YamlTest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that choose YAML tests, and the tests that they choose. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class TestSelection {
  private static final AtomicLong READINGS = new AtomicLong();

  @Parameters(
      paramLabel = "PATH",
      defaultValue = ".",
      description = "Test files, or folders to search. By default, this folder.")
  List<Path> paths;

  @Option(
      names = {"-k", "--filter"},
      paramLabel = "TEXT",
      description = "Runs only the tests with TEXT in their name, in any letter case.")
  String filter = "";

  @Option(
      names = "--shard",
      paramLabel = "I/N",
      converter = Shard.Parser.class,
      description = "Runs only the Ith of N equal parts of the tests.")
  Shard shard = Shard.WHOLE;

  private int matches;

  /**
   * The test files, each once.
   *
   * @throws UsageException if a path is missing, or is no test file
   */
  public List<Path> files() {
    try {
      return paths.stream().flatMap(path -> TestFiles.find(path).stream()).distinct().toList();
    } catch (BadFileException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    }
  }

  /** The paths that are folders. */
  public List<Path> folders() {
    return paths.stream().filter(Files::isDirectory).toList();
  }

  /** The test files below those paths that exist now. */
  public List<Path> presentFiles() {
    List<Path> found = new ArrayList<>();
    for (Path path : paths) {
      try {
        found.addAll(TestFiles.find(path));
      } catch (BadFileException ignored) {
        // It was there at the start, and an editor or a checkout may bring it back.
      }
    }
    return found;
  }

  /**
   * The chosen tests of a file. A shard depends on the order in which the files are read.
   *
   * @param onFile is told each file that this one names, before it is read
   * @throws BadFileException with the file and line of the first fault
   */
  public List<TestRef> read(Path file, Consumer<Path> onFile) {
    long reading = READINGS.getAndIncrement();
    List<TestRef> chosen = new ArrayList<>();
    for (YamlTest test : TestReader.read(file, onFile)) {
      if (chooses(test.name()) && shard.holds(matches++)) {
        chosen.add(new TestRef(file, test.name(), test.hive(), test.sources(), reading));
      }
    }
    return chosen;
  }

  /** Whether a test of this name passes the filter. */
  public boolean chooses(String name) {
    return name.toLowerCase(Locale.ROOT).contains(filter.toLowerCase(Locale.ROOT));
  }

  public boolean isSharded() {
    return shard.count() > 1;
  }

  /** Whether the files read so far had tests, if only for other shards. */
  public boolean hasMatches() {
    return matches > 0;
  }

  /** Says why there is nothing to run. */
  public String whyNone() {
    if (isSharded() && hasMatches()) {
      return "This shard has no tests: there are only %s for %s shards."
          .formatted(matches, shard.count());
    }
    if (!presentFiles().isEmpty()) {
      return "No tests found: none has '" + filter + "' in its name.";
    }
    return "No tests found: there is no *%s file in %s. 'skep init SCRIPT' writes one."
        .formatted(
            TestFiles.SUFFIX,
            paths.stream()
                .map(path -> path.toAbsolutePath().normalize().toString())
                .collect(joining(", ")));
  }
}
