package dev.skep.coverage.internal;

import static java.util.stream.Collectors.toSet;

import dev.skep.coverage.ProjectScope;
import dev.skep.internal.files.ProjectFiles;
import dev.skep.sql.internal.query.ScriptFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides which scripts count for coverage and mutation. Each file goes by its real path. */
public final class CountedScripts {

  /** A project, with the real paths of its files. A listed script keeps its path as listed too. */
  private record Project(ProjectScope scope, Map<String, Path> scripts, Set<String> schema) {}

  private final ProjectScope.Reader reader =
      ServiceLoader.load(ProjectScope.Reader.class, ProjectScope.class.getClassLoader())
          .findFirst()
          .orElse(CountedScripts::requireNoProject);
  private final Map<Path, Project> projects = new HashMap<>();
  private final Map<String, Optional<Project>> projectOfFile = new HashMap<>();
  private final SortedSet<String> files = new TreeSet<>();

  /**
   * Looks for the scripts that no test runs, and leaves out what {@code skep.yaml} does.
   *
   * @param tested the scripts that tests have run, each with the scripts and jobs that import it
   * @param setups those that tests have run as their setup
   * @param folders the folders that the user has named
   */
  public CountedScripts(Map<String, Set<String>> tested, Set<String> setups, List<Path> folders) {
    Set<String> found = new HashSet<>(tested.keySet());
    Map<Path, Integer> depths = new HashMap<>();
    tested.keySet().forEach(file -> addNeighbourhood(Path.of(file), folders.isEmpty(), depths));
    folders.forEach(folder -> depths.put(ProjectFiles.real(folder), Integer.MAX_VALUE));
    depths.forEach(
        (folder, depth) -> {
          scriptsBelow(folder, depth).forEach(file -> found.add(real(file)));
          projectOf(folder.toString()).ifPresent(one -> found.addAll(one.scripts.keySet()));
        });
    for (String file : found) {
      if (counts(file, tested.get(file), setups.contains(file))) {
        files.add(file);
      }
    }
  }

  /** The scripts that count, whether or not a test runs them. */
  public SortedSet<String> files() {
    return files;
  }

  /** Whether {@code skep.yaml} ignores the gaps or the mutants of this name in a file. */
  public boolean ignores(String file, String name) {
    return projectOf(file)
        .filter(
            one -> one.scope.ignores().test(one.scripts.getOrDefault(file, Path.of(file)), name))
        .isPresent();
  }

  /** Whether {@code skep.yaml} lists a file under {@code scripts}. */
  public boolean isListed(String file) {
    return projectOf(file)
        .filter(one -> one.scope.listsScripts() && one.scripts.containsKey(file))
        .isPresent();
  }

  /** Takes the script's importers, or null if no test runs it. */
  private boolean counts(String file, @Nullable Set<String> importers, boolean isSetup) {
    Project project = projectOf(file).orElse(null);
    if (project != null && (project.schema.contains(file) || ignores(file, ""))) {
      return false;
    } else if (project == null || !project.scope.listsScripts()) {
      return importers != null || !isSetup;
    }
    Predicate<String> isListed =
        one ->
            project.scripts.containsKey(one)
                || project.scope.jobs().stream().anyMatch(job -> real(job).equals(one));
    return isListed.test(file) || (importers != null && importers.stream().anyMatch(isListed));
  }

  /** Outside the repository, the folder of a script may be the home folder, with all that holds. */
  private static void addNeighbourhood(Path script, boolean widens, Map<Path, Integer> depths) {
    Path folder = script.getParent();
    Path here = ProjectFiles.real(Path.of(""));
    if (folder == null || !script.isAbsolute()) {
      return;
    }
    if (!folder.startsWith(ProjectFiles.repositoryOf(here).orElse(here))
        && ProjectFiles.repositoryOf(folder).isEmpty()) {
      depths.put(folder, 1);
      return;
    }
    Path inside = here.relativize(folder);
    // A folder such as src/main/resources is one whole.
    boolean isInSources = widens && inside.startsWith("src") && inside.getNameCount() > 3;
    depths.put(isInSources ? here.resolve(inside.subpath(0, 3)) : folder, Integer.MAX_VALUE);
  }

  private Optional<Project> projectOf(String place) {
    return projectOfFile.computeIfAbsent(
        place,
        any ->
            Optional.of(Path.of(place))
                .filter(Path::isAbsolute)
                .flatMap(reader::nearest)
                .map(scope -> projects.computeIfAbsent(scope.file(), file -> read(scope))));
  }

  /** A figure that passed over the project's list of scripts could be too high. */
  private static Optional<ProjectScope> requireNoProject(Path place) {
    Path top = ProjectFiles.repositoryOf(place).orElse(place.getRoot());
    for (Path up = place; up != null && up.startsWith(top); up = up.getParent()) {
      if (Files.exists(up.resolve("skep.yaml")) || Files.exists(up.resolve("skep.yml"))) {
        throw new IllegalStateException(
            "The skep.yaml in %s says which scripts count, and Skep needs dev.skep:skep-yaml to read it. Add that to the test dependencies."
                .formatted(up));
      }
    }
    return Optional.empty();
  }

  /** A listed job may have no test, so the files that its text names are listed with it. */
  private static Project read(ProjectScope scope) {
    Map<String, Path> scripts = new HashMap<>();
    scope.scripts().get().forEach(file -> scripts.put(real(file), file));
    if (!scope.jobs().isEmpty()) {
      Set<String> words =
          scope.jobs().stream()
              .flatMap(
                  job -> Stream.of(UnrunScript.textOf(job.toString()).split("[^\\p{L}\\w.-]+")))
              .collect(toSet());
      scriptsBelow(scope.file().resolveSibling(""), Integer.MAX_VALUE).stream()
          .filter(file -> words.contains(String.valueOf(file.getFileName())))
          .forEach(file -> scripts.put(real(file), file));
    }
    return new Project(
        scope, scripts, scope.schema().stream().map(CountedScripts::real).collect(toSet()));
  }

  private static List<Path> scriptsBelow(Path folder, int depth) {
    return ProjectFiles.below(
        folder,
        depth,
        file -> ScriptFiles.isScriptName(file.toString()) && !Files.isDirectory(file));
  }

  private static String real(Path file) {
    return ProjectFiles.real(file).toString();
  }
}
