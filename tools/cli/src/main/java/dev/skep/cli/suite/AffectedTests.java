package dev.skep.cli.suite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.skep.cli.options.ShellOptions;
import dev.skep.internal.files.ProjectFiles;
import dev.skep.script.Script;
import dev.skep.sql.internal.query.ScriptFiles;
import dev.skep.yaml.internal.format.Check;
import dev.skep.yaml.internal.format.Project;
import dev.skep.yaml.internal.format.Projects;
import dev.skep.yaml.internal.format.Step;
import dev.skep.yaml.internal.format.YamlTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Tells which tests some changed files may affect, without running them. It follows the names of
 * files from script to script. Where a script reads a file whose name it cannot work out, every
 * change affects the test.
 */
public final class AffectedTests {
  private static final Pattern DATA =
      Pattern.compile("(?is).*\\.(csv|tsv|json|jsonl|md|xml|ya?ml|jar|orc|parquet|avro|gz|zip)");

  /** The folders from which a test's scripts look for files. */
  private record Scope(Project project, Path cwd) {}

  /** The files that one script names, and whether it reads one whose name cannot be worked out. */
  private record NamedFiles(Set<Path> files, boolean readsUnknown) {}

  /** The changed files, under their own paths and under those without symbolic links. */
  private final Map<Path, Path> changed = new HashMap<>();

  /** The changed files, under the name of each folder that they are in and under their own. */
  private final Map<String, Set<Path>> changedByName = new HashMap<>();

  private final Set<Path> ignored;
  private final ShellOptions options;
  private final Set<Path> used = new HashSet<>();
  private final Map<Path, Map<String, List<Path>>> filesByRoot = new HashMap<>();
  private final Map<Scope, Map<Path, NamedFiles>> namedByScript = new HashMap<>();
  private final Map<Scope, Boolean> schemas = new HashMap<>();

  /** Takes files that have changed, for tests that get nothing from a command line. */
  public AffectedTests(Collection<Path> files) {
    this(files, Set.of(), new ShellOptions());
  }

  /**
   * Takes the files, of which some may have been deleted. A folder stands for all that it holds.
   *
   * @param ignored files and folders that Git ignores. A build may make them from any other file.
   * @param options may give every test jars, and the names of files
   */
  AffectedTests(Collection<Path> files, Set<Path> ignored, ShellOptions options) {
    this.ignored = ignored;
    this.options = options;
    for (Path file : files) {
      Path absolute = file.toAbsolutePath().normalize();
      changed.put(absolute, file);
      changed.put(ProjectFiles.real(file), file);
      for (Path name : absolute) {
        // A partition's folder is found by its column, as a word ends at '='.
        changedByName
            .computeIfAbsent(name.toString().split("=", -1)[0], any -> new HashSet<>())
            .add(absolute);
      }
    }
  }

  /** Whether the changes may give a test of this file another result. */
  public boolean affect(Path file, YamlTest test) {
    if (changed.isEmpty()) {
      return false;
    }
    List<Script> scripts = new ArrayList<>(test.setup());
    List<Path> jobs = new ArrayList<>();
    List<String> values = new ArrayList<>();
    Stream.of(test.variables().texts(), test.settings(), options.variables, options.settings)
        .forEach(map -> values.addAll(map.values()));
    for (Step step : test.steps()) {
      if (step instanceof Step.Shell job) {
        jobs.add(job.script());
        Stream.of(job.args(), job.env().values(), job.standIns().values()).forEach(values::addAll);
      } else {
        scripts.add(((Step.Sql) step).script());
      }
    }
    for (Check check : test.checks()) {
      if (check.subject() instanceof Check.OfQuery query) {
        scripts.add(query.query());
      }
    }
    scripts.add(Script.of("values", String.join("\n", values)));
    List<Path> named = new ArrayList<>(List.of(file));
    Stream.of(projectFilesAbove(file), test.sources(), options.jars).forEach(named::addAll);
    Scope scope = new Scope(test.project(), test.cwd());
    boolean isAffected = noteChanges(named);
    isAffected |= schemas.computeIfAbsent(scope, this::affectProject);
    isAffected |= leadToChange(scripts, jobs, scope);
    return isAffected;
  }

  /** Whether one of the changed files affects a test that has been asked about. */
  boolean isUsed(Path file) {
    return used.contains(file);
  }

  /** A project file that is added or deleted gives the tests below it other defaults. */
  private static List<Path> projectFilesAbove(Path test) {
    List<Path> files = new ArrayList<>();
    for (Path above = test.toAbsolutePath().getParent(); above != null; above = above.getParent()) {
      Projects.FILE_NAMES.stream().map(above::resolve).forEach(files::add);
      if (Files.exists(above.resolve(Project.FILE_NAME))) {
        break;
      }
    }
    return files;
  }

  private boolean affectProject(Scope scope) {
    Project project = scope.project();
    List<Path> files = new ArrayList<>(project.sources());
    changed.keySet().stream()
        .filter(file -> !Files.exists(file) && project.mayHoldSchema(file))
        .forEach(files::add);
    boolean isAffected = noteChanges(files);
    return leadToChange(project.schema(), List.of(), scope) || isAffected;
  }

  /** Whether these scripts and jobs, or the files that they name in turn, have changed. */
  private boolean leadToChange(List<Script> scripts, List<Path> jobs, Scope scope) {
    Deque<NamedFiles> waiting = new ArrayDeque<>(List.of(new NamedFiles(Set.copyOf(jobs), false)));
    for (Script script : scripts) {
      Path file = script.file();
      waiting.add(
          file == null
              ? filesNamedBy(FileMentions.in(script.text(), false), scope.cwd(), scope)
              : new NamedFiles(Set.of(file.normalize()), false));
    }
    Set<Path> seen = new HashSet<>();
    Map<Path, NamedFiles> known = namedByScript.computeIfAbsent(scope, any -> new HashMap<>());
    while (!waiting.isEmpty()) {
      NamedFiles named = waiting.pop();
      if (named.readsUnknown()) {
        used.addAll(changed.values());
        return true;
      }
      named.files().stream()
          .filter(seen::add)
          .forEach(
              file -> waiting.add(known.computeIfAbsent(file, any -> filesNamedBy(file, scope))));
    }
    return noteChanges(seen);
  }

  private NamedFiles filesNamedBy(Path file, Scope scope) {
    try {
      if (DATA.matcher(file.toString()).matches() || !Files.isRegularFile(file)) {
        return new NamedFiles(Set.of(), false);
      }
      if (Files.size(file) > Script.MAX_SIZE) {
        return new NamedFiles(Set.of(), true);
      }
      String text = new String(Files.readAllBytes(file), UTF_8);
      boolean isShell = !ScriptFiles.isScriptName(file.toString());
      return filesNamedBy(FileMentions.in(text, isShell), file.resolveSibling(""), scope);
    } catch (IOException e) {
      return new NamedFiles(Set.of(), true);
    }
  }

  private NamedFiles filesNamedBy(FileMentions mentions, Path folder, Scope scope) {
    Set<Path> files = new HashSet<>();
    boolean readsUnknown = false;
    for (String name : mentions.names()) {
      List<Path> found = new ArrayList<>(inProject(name, scope));
      boolean isRead = mentions.read().contains(name);
      // A file such as /etc/profile is no part of the project.
      boolean isOutside =
          name.matches("[/~][^*]*") && !name.startsWith(scope.project().root().toString());
      if (!isOutside && (isRead || name.contains("/"))) {
        Stream.of(folder, scope.cwd()).flatMap(start -> existing(start, name)).forEach(found::add);
      }
      files.addAll(found);
      files.addAll(changedAtOrBelow(name));
      readsUnknown |= isRead && found.isEmpty() && !isOutside;
    }
    return new NamedFiles(files, readsUnknown);
  }

  /** The changed files at a path, or in the folder there, as in a table's {@code LOCATION}. */
  private List<Path> changedAtOrBelow(String name) {
    if (!name.contains("/")) {
      return List.of();
    }
    // Only the end of the path can be compared, without the parts that variables supply there.
    String path =
        name.replaceAll("/(?:\\.?/)++", "/")
            .replaceFirst("^(?:.*\\.\\./|\\./)", "")
            .replaceFirst("/(?:[^/*]*+\\*[^/]*+/?)*+$", "");
    String pattern = (path.startsWith("/") ? "" : "(.*/)?") + regexOf(path) + "([/=].*)?";
    return changedByName.getOrDefault(path.substring(path.lastIndexOf('/') + 1), Set.of()).stream()
        .filter(file -> file.toString().matches(pattern))
        .toList();
  }

  private static String regexOf(String name) {
    return Stream.of(name.split("\\*+", -1)).map(Pattern::quote).collect(joining(".*"));
  }

  private static Stream<Path> existing(Path start, String name) {
    try {
      return Stream.of(start.resolve(name).toAbsolutePath().normalize())
          .filter(Files::isRegularFile);
    } catch (InvalidPathException e) {
      return Stream.empty();
    }
  }

  /** The project's files that a name may stand for, from whatever folder it is used. */
  private List<Path> inProject(String name, Scope scope) {
    Map<String, List<Path>> files =
        filesByRoot.computeIfAbsent(scope.project().root(), this::index);
    int slash = name.lastIndexOf('/');
    String last = name.substring(slash + 1);
    List<Path> named = files.getOrDefault(key(last), List.of());
    if (last.contains("*")) {
      String pattern = regexOf(last);
      named =
          named.stream().filter(file -> file.getFileName().toString().matches(pattern)).toList();
    }
    // With etl/load.hql in the project, that name does not stand for report/load.hql.
    String folder = name.substring(name.lastIndexOf('/', slash - 1) + 1, Math.max(0, slash));
    List<Path> inFolder =
        named.stream()
            .filter(file -> String.valueOf(file.resolveSibling("").getFileName()).equals(folder))
            .toList();
    return inFolder.isEmpty() ? named : inFolder;
  }

  /** Lists each file under its name, and under the pattern for its ending. */
  private Map<String, List<Path>> index(Path root) {
    Set<Path> all = new HashSet<>(changed.keySet());
    all.addAll(ProjectFiles.below(root, any -> true));
    Map<String, List<Path>> files = new HashMap<>();
    for (Path file : all) {
      String name = String.valueOf(file.getFileName());
      for (String key : name.contains(".") ? List.of(name, key("*" + name)) : List.of(name)) {
        files.computeIfAbsent(key, any -> new ArrayList<>()).add(file);
      }
    }
    return files;
  }

  private static String key(String name) {
    return name.contains("*") ? "*" + name.substring(name.lastIndexOf('.') + 1) : name;
  }

  /** Notes the changes among the files that a test uses, and returns whether there may be one. */
  private boolean noteChanges(Collection<Path> files) {
    boolean isChanged = false;
    for (Path file : files) {
      for (Path path : List.of(file.toAbsolutePath().normalize(), ProjectFiles.real(file))) {
        for (Path above = path; above != null; above = above.getParent()) {
          Optional.ofNullable(changed.get(above)).ifPresent(used::add);
          isChanged |= changed.containsKey(above) || ignored.contains(above);
        }
      }
    }
    return isChanged;
  }
}
