package dev.skep.yaml.internal.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.coverage.mutation.Mistake;
import dev.skep.coverage.rules.Goal;
import dev.skep.internal.files.ProjectFiles;
import dev.skep.internal.hive.HiveVersion;
import dev.skep.script.Script;
import dev.skep.sql.internal.query.ScriptFiles;
import dev.skep.table.internal.read.SourceLine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a {@code skep.yaml} says. {@link Projects} finds it. All paths are absolute. */
public final class Project {
  public static final String FILE_NAME = "skep.yaml";

  static final List<String> KEYS = SharedKeys.namesWith("schema", "scripts", "site", "ignore");
  static final List<String> IGNORE_KEYS = List.of("files", "names");

  /** What {@code skep check} lets a user silence. Its module depends on this one. */
  private static final List<String> WARNINGS =
      List.of(
          "self-comparison",
          "null-comparison",
          "join-condition",
          "column-order",
          "outer-join-filter",
          "not-in-null",
          "bigint-string",
          "date-pattern",
          "no-order",
          "shell-command");

  /** The project of files that have no {@code skep.yaml}. */
  static final Project NONE = new Project();

  /**
   * An item of {@code ignore}. With no names of warnings, gaps or mutants, it is for whole files.
   */
  private record Ignored(List<Glob> files, List<String> names) {
    boolean covers(Path file, String name) {
      return (names.isEmpty() || names.stream().anyMatch(name::equalsIgnoreCase))
          && files.stream().anyMatch(glob -> glob.covers(file));
    }
  }

  private final @Nullable Path file;
  private final Path root;
  private final SharedKeys defaults;
  private final Set<Path> sources = new HashSet<>();
  private final List<Ignored> ignored = new ArrayList<>();
  private final Map<Path, Script> schemaByFile = new LinkedHashMap<>();
  private final List<Script> schema;
  private final List<Glob> schemaGlobs = new ArrayList<>();
  private final List<Step.Shell> jobs = new ArrayList<>();
  private @Nullable List<Path> scripts;
  private @Nullable Set<String> inSchema;
  private @Nullable Set<String> anywhere;

  private Project() {
    file = null;
    root = Path.of("").toAbsolutePath();
    defaults = SharedKeys.NONE;
    schema = List.of();
  }

  Project(Path file, Overrides overrides, Consumer<Path> onFile) {
    this.file = file;
    root = file.resolveSibling("");
    Consumer<Path> note = onFile.andThen(path -> sources.add(path.normalize()));
    note.accept(file);
    Value top = YamlParser.parse(file, TestFiles.nameOf(file));
    Map<String, Value> keys = top.isNull() ? Map.of() : top.entries(KEYS);
    FileResolver named = new FileResolver(root, note);
    items(keys, "ignore").forEach(item -> ignored.add(ignored(item)));
    for (Value glob : items(keys, "schema")) {
      schemaGlobs.add(Glob.of(root, glob));
      find(glob).forEach(path -> schemaByFile.put(path, named.script(path, glob)));
    }
    schema = List.copyOf(schemaByFile.values());
    if (keys.containsKey("scripts")) {
      scripts = readScripts(items(keys, "scripts"));
    }
    defaults = SharedKeys.ofProject(keys, named, overrides);
  }

  /** The {@code skep.yaml}, if there is one. */
  public Optional<Path> file() {
    return Optional.ofNullable(file);
  }

  /** The folder of {@code skep.yaml}, or the working folder if there is no such file. */
  public Path root() {
    return root;
  }

  /** The version of Hive that the project names, unless the command line names one. */
  public Optional<HiveVersion> hive() {
    return defaults.hive();
  }

  /** The DDL scripts. The shell finds an order in which their statements work. */
  public List<Script> schema() {
    return schema;
  }

  public boolean isSchema(Path path) {
    return schemaByFile.containsKey(path.toAbsolutePath().normalize());
  }

  /** Whether the project has the key {@code scripts}. */
  public boolean listsScripts() {
    return scripts != null;
  }

  /**
   * The Hive scripts under {@code scripts} or, with no such key, all those below the root. Neither
   * the schema's files nor ignored ones are among them.
   */
  public List<Path> scripts() {
    if (scripts != null) {
      return scripts;
    }
    return ProjectFiles.below(root, path -> ScriptFiles.isScriptName(path.toString())).stream()
        .filter(path -> !isSchema(path) && !ignores(path))
        .toList();
  }

  /** The shell jobs under {@code scripts}. */
  public List<Step.Shell> jobs() {
    return Collections.unmodifiableList(jobs);
  }

  /** Whether the whole file is under {@code ignore}. */
  public boolean ignores(Path path) {
    return ignores(path, "");
  }

  /** Whether {@code ignore} has the whole file, or its warnings, gaps or mutants of this name. */
  public boolean ignores(Path path, String name) {
    Path absolute = path.toAbsolutePath().normalize();
    return ignored.stream().anyMatch(entry -> entry.covers(absolute, name));
  }

  /** The files that every test of the project depends on, {@code skep.yaml} among them. */
  public Set<Path> sources() {
    return Collections.unmodifiableSet(sources);
  }

  /** Searches again for the schema's files, to find those that have been added since. */
  public List<Path> presentSchemaFiles() {
    return schemaGlobs.stream().flatMap(glob -> glob.find().stream()).toList();
  }

  /** Whether a file that is added or removed at this path may change the schema. */
  public boolean mayHoldSchema(Path path) {
    return schemaGlobs.stream().anyMatch(glob -> glob.covers(path));
  }

  /**
   * Returns a test that runs these steps with the project's defaults, and checks nothing. Relative
   * imports start in the project's {@code cwd}, or else in its root.
   */
  public YamlTest testOf(String name, List<Step> steps) {
    SourceLine place = new SourceLine(file == null ? name : TestFiles.nameOf(file), 1);
    ExpectReader nothing =
        new ExpectReader(new RowsReader(new FileResolver(root, any -> {})), false);
    YamlTest test = defaults.test(name, place, this, root, nothing, null, Set.of(), table -> false);
    return test.with(test.setup(), test.given(), steps);
  }

  /** As {@link #testOf(String, List)}, for one script. */
  public YamlTest testOf(Script script) {
    return testOf(script.name(), List.of(new Step.Sql(script)));
  }

  SharedKeys defaults() {
    return defaults;
  }

  /**
   * Whether the project mocks a table for the sake of some tests only. That is so if the schema
   * does not define the table, but another script or a test file does.
   */
  synchronized boolean mocksForOthers(String table) {
    if (!defaults.mocks(table)) {
      return false;
    }
    if (inSchema == null) {
      inSchema = DefinedTables.in(schema.stream().map(Script::text));
    }
    if (inSchema.contains(DefinedTables.bare(table))) {
      return false;
    }
    if (anywhere == null) {
      anywhere =
          DefinedTables.in(
              ProjectFiles.below(
                      root,
                      path -> TestFiles.isTest(path) || ScriptFiles.isScriptName(path.toString()))
                  .stream()
                  .map(Project::textOf));
    }
    return anywhere.contains(DefinedTables.bare(table));
  }

  private static String textOf(Path file) {
    try {
      return Script.read(file, UTF_8).text();
    } catch (IllegalArgumentException e) {
      // A file that cannot be read defines nothing, and a test that runs it says why.
      return "";
    }
  }

  private static List<Value> items(Map<String, Value> keys, String key) {
    return Stream.ofNullable(keys.get(key)).flatMap(value -> value.oneOrMore().stream()).toList();
  }

  private Ignored ignored(Value item) {
    if (!item.isMap()) {
      return new Ignored(List.of(Glob.of(root, item)), List.of());
    }
    Map<String, Value> keys = item.entries(IGNORE_KEYS);
    List<Glob> files = items(keys, "files").stream().map(glob -> Glob.of(root, glob)).toList();
    List<String> names = items(keys, "names").stream().map(Project::nameToIgnore).toList();
    if (files.isEmpty() || names.isEmpty()) {
      throw item.error(
          "an item of 'ignore' is a path, or has both keys, as in {files: etl/old.hql, names: [NAME]}");
    }
    return new Ignored(files, names);
  }

  private static String nameToIgnore(Value name) {
    List<String> known = new ArrayList<>(WARNINGS);
    Stream.of(Goal.values()).map(Goal::word).forEach(known::add);
    Stream.of(Mistake.values()).map(Mistake::word).forEach(known::add);
    if (known.stream().noneMatch(name.line()::equalsIgnoreCase)) {
      throw name.error(
          "no warning, gap or mutant is named '%s'; the names are %s"
              .formatted(name.line(), String.join(", ", known)));
    }
    return name.line();
  }

  private List<Path> readScripts(List<Value> items) {
    // No test depends on a job merely because it is listed here.
    FileResolver unwatched = new FileResolver(root, any -> {});
    List<Path> found = new ArrayList<>();
    for (Value item : items) {
      if (item.isMap()) {
        jobs.add(unwatched.job(item));
      } else {
        for (Path path : find(item)) {
          if (ProjectFiles.isShellScript(path)) {
            throw item.error(
                "%s is a shell script; list it as {shell: %1$s}".formatted(root.relativize(path)));
          }
          found.add(path);
        }
      }
    }
    jobs.removeIf(job -> ignores(job.script()));
    return found.stream().distinct().filter(path -> !isSchema(path)).toList();
  }

  /** A misspelt pattern must not leave its files unchecked, so each has to match something. */
  private List<Path> find(Value pattern) {
    List<Path> found = Glob.of(root, pattern).find();
    if (found.isEmpty()) {
      throw pattern.error("no script matches '%s' in %s".formatted(pattern.text(), root));
    }
    return found.stream().filter(path -> !ignores(path)).toList();
  }
}
