package dev.skep.cli.suite;

import static java.util.stream.Collectors.joining;

import dev.skep.cli.git.GitChanges;
import dev.skep.cli.options.ShellOptions;
import dev.skep.cli.suite.TestRef.Reading;
import dev.skep.internal.files.ProjectFiles;
import dev.skep.yaml.internal.format.BadFileException;
import dev.skep.yaml.internal.format.Overrides;
import dev.skep.yaml.internal.format.Projects;
import dev.skep.yaml.internal.format.TestFiles;
import dev.skep.yaml.internal.format.TestReader;
import dev.skep.yaml.internal.format.YamlTest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The arguments that choose YAML tests, and the tests that they choose. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class TestSelection {

  @Parameters(
      paramLabel = "PATH",
      description =
          "Test files, folders to search, or other files such as scripts, which choose the tests"
              + " that they affect. By default, the folder of skep.yaml, or else this one.")
  List<Path> paths = List.of();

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

  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  /**
   * The test files that the paths name or hold. Their tests run whether or not a script affects
   * them.
   */
  private final Set<Path> named = ConcurrentHashMap.newKeySet();

  private List<Path> scripts = List.of();
  private @Nullable List<Path> searched;
  private @Nullable AffectedTests byScripts;
  private @Nullable AffectedTests byChanges;
  private @Nullable Projects projects;
  private Reading reading;
  private int found;
  private int filtered;
  private int matches;

  /**
   * The test files, each once.
   *
   * @throws BadFileException if a path is missing
   */
  public List<Path> files() {
    return find(TestFiles::find);
  }

  /** As {@link #files}, but passes over a path that no longer exists. */
  public List<Path> presentFiles() {
    return find(
        path -> {
          try {
            return TestFiles.find(path);
          } catch (IllegalArgumentException e) {
            // It was there at the start, and an editor or a checkout may bring it back.
            return List.of();
          }
        });
  }

  /** The folders that are searched for tests, apart from those that only a script leads to. */
  public List<Path> folders() {
    return searched().stream().filter(Files::isDirectory).toList();
  }

  /** The paths that are neither tests nor folders. */
  public List<Path> scripts() {
    var unused = searched();
    return scripts;
  }

  /** Those of the {@link #scripts} that no test in the files read so far uses. */
  public List<Path> unusedScripts() {
    return scripts().stream()
        .filter(script -> byScripts == null || !byScripts.isUsed(script))
        .toList();
  }

  /** Chooses only the tests that the changes since a Git reference affect. */
  public void limitToChangesSince(String reference) {
    Set<Path> changed = new HashSet<>();
    Set<Path> ignored = new HashSet<>();
    Stream.concat(searched().stream(), scripts.stream())
        .map(path -> Files.isDirectory(path) ? path : path.toAbsolutePath().resolveSibling(""))
        .distinct()
        .map(folder -> new GitChanges(reference, folder))
        .forEach(
            git -> {
              changed.addAll(git.changedFiles());
              ignored.addAll(git.ignoredFiles());
            });
    byChanges = new AffectedTests(changed, ignored, options());
  }

  /** The projects of the tests, less what the command's options override. */
  public Projects projects() {
    return projects == null ? readAgain(file -> {}) : projects;
  }

  /**
   * Forgets the projects that have been read.
   *
   * @param onFile is told each file that a project names, before it is read
   */
  public Projects readAgain(Consumer<Path> onFile) {
    Overrides overrides = options().overrides();
    reading = Reading.next(overrides);
    projects = new Projects(overrides, onFile);
    return projects;
  }

  /**
   * The chosen tests of a file. A shard depends on the order in which the files are read.
   *
   * @param onFile is told each file that this one names, before it is read
   * @throws BadFileException with the file and line of the first fault
   */
  public List<YamlTest> tests(Path file, Consumer<Path> onFile) {
    List<YamlTest> chosen = new ArrayList<>();
    for (YamlTest test : TestReader.read(file, projects().of(file), onFile)) {
      found++;
      // This comes before the filter, so that unusedScripts() knows of every test.
      boolean isNamed = byScripts == null || byScripts.affect(file, test) || named.contains(file);
      if (chooses(test.name())) {
        filtered++;
        if (isNamed
            && (byChanges == null || byChanges.affect(file, test))
            && shard.holds(matches++)) {
          chosen.add(test);
        }
      }
    }
    return chosen;
  }

  public TestRef refTo(Path file, YamlTest test) {
    return new TestRef(file, test.name(), test.hive(), reading);
  }

  /** Whether a test of this name passes the filter. */
  public boolean chooses(String name) {
    return name.toLowerCase(Locale.ROOT).contains(filter.toLowerCase(Locale.ROOT));
  }

  public boolean isSharded() {
    return shard.count() > 1;
  }

  /** Whether the files read so far have any chosen test, in this shard or in another. */
  public boolean hasMatches() {
    return matches > 0;
  }

  /** Whether {@code --since} is given and some tests pass the filter. */
  public boolean isLimitedByChanges() {
    return byChanges != null && filtered > 0;
  }

  /** Says why there is nothing to run. */
  public String whyNone() {
    // In watch mode, the tests that matched may have been deleted since.
    if (hasMatches() && shard.count() > 1) {
      return "This shard has no tests: there are only %s for %s shards."
          .formatted(matches, shard.count());
    }
    if (isLimitedByChanges()) {
      return "No test ran: the changes affect none of the %s.".formatted(filtered);
    }
    if (found > 0 && filtered == 0) {
      return "No tests found: none has '" + filter + "' in its name.";
    }
    if (!scripts.isEmpty() && unusedScripts().isEmpty()) {
      return "No tests found: none that uses these files has '" + filter + "' in its name.";
    }
    if (!scripts.isEmpty()) {
      return "No tests found: no test uses %s. 'skep init SCRIPT' writes one."
          .formatted(unusedScripts().stream().map(TestFiles::nameOf).collect(joining(" or ")));
    }
    return "No tests found: there is no *%s file in %s. 'skep init SCRIPT' writes one."
        .formatted(
            TestFiles.SUFFIX,
            searched().stream()
                .map(path -> path.toAbsolutePath().normalize().toString())
                .collect(joining(", ")));
  }

  private ShellOptions options() {
    return command.mixins().values().stream()
        .map(CommandSpec::userObject)
        .filter(ShellOptions.class::isInstance)
        .map(ShellOptions.class::cast)
        .findFirst()
        .orElseGet(ShellOptions::new);
  }

  private List<Path> find(Function<Path, List<Path>> search) {
    Set<Path> files = new LinkedHashSet<>();
    searched().forEach(path -> files.addAll(search.apply(path)));
    named.addAll(files);
    scripts.stream()
        .map(TestSelection::folderOfTestsFor)
        .distinct()
        .forEach(folder -> files.addAll(search.apply(folder)));
    return List.copyOf(files);
  }

  private List<Path> searched() {
    if (searched == null) {
      scripts =
          paths.stream()
              .filter(path -> Files.isRegularFile(path) && !TestFiles.isTest(path))
              .toList();
      byScripts = scripts.isEmpty() ? null : new AffectedTests(scripts, Set.of(), options());
      searched =
          paths.isEmpty()
              ? List.of(projectFolder(Path.of(".")).orElse(Path.of(".")))
              : paths.stream().filter(path -> !scripts.contains(path)).toList();
    }
    return searched;
  }

  /** A script may serve several projects of one repository, so all of that is searched. */
  private static Path folderOfTestsFor(Path script) {
    Path file = script.toAbsolutePath().normalize();
    Path here = Path.of("").toAbsolutePath();
    return ProjectFiles.repositoryOf(file)
        .or(() -> projectFolder(file))
        .orElse(file.startsWith(here) ? here : file.resolveSibling(""));
  }

  private static Optional<Path> projectFolder(Path path) {
    return Projects.fileFor(path).map(file -> file.resolveSibling(""));
  }
}
