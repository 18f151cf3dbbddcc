package dev.skep.cli.project;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.skep.cli.options.ExitCode;
import dev.skep.cli.options.UsageException;
import dev.skep.internal.files.ProjectFiles;
import dev.skep.internal.hive.HiveVersion;
import dev.skep.internal.shell.Variables;
import dev.skep.script.Script;
import dev.skep.sql.internal.query.ScriptFiles;
import dev.skep.table.internal.value.ValueText;
import dev.skep.table.schema.ColumnType;
import dev.skep.yaml.internal.format.Project;
import dev.skep.yaml.internal.format.Projects;
import dev.skep.yaml.internal.format.TestFiles;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** The {@code skep.yaml} that {@code skep init} writes from the files that it finds. */
public final class ProjectDraft {
  private static final Pattern ASSIGNMENT =
      Pattern.compile("(?im)^\\h*+set\\h++((?:hivevar:|hiveconf:)?[\\w.-]++)\\h*+=");
  private static final Pattern CLIENT =
      Pattern.compile("(?im)^[^#\\n]*(?:hive|beeline)\\w*\\b[^\\n]*\\s-[efu]\\b");
  private static final Pattern AIRFLOW =
      Pattern.compile("\\{\\{-?\\s*+(?:ds|ts|params|macros|var|data_interval|execution_date)");
  private static final Pattern JINJA = Pattern.compile("\\{\\{\\s*+\\w|\\{%");

  private final Path root;
  private final Map<Path, ScriptKind> kinds = new TreeMap<>();
  private final Set<String> unset = new TreeSet<>();
  private final List<String> lines = new ArrayList<>();
  private boolean usesAirflow;
  private boolean usesJinja;

  private ProjectDraft(Path root) {
    this.root = root;
  }

  /**
   * Writes the file into a folder, and returns the exit code.
   *
   * @throws UsageException if the folder has a project file already, or no script
   */
  public static int write(Path folder, PrintWriter out) {
    Path root = folder.toAbsolutePath().normalize();
    Optional<Path> existing = Projects.fileFor(root);
    if (existing.isPresent()) {
      throw new UsageException(
          "%s exists already. To write a test, name a script: skep init SCRIPT."
              .formatted(TestFiles.nameOf(existing.get())));
    }
    ProjectDraft draft = new ProjectDraft(root);
    Path file = root.resolve(Project.FILE_NAME);
    try {
      Files.writeString(file, draft.text(), StandardOpenOption.CREATE_NEW);
    } catch (IOException e) {
      throw new UsageException("Cannot write " + file + ": " + e);
    }
    out.printf(
        "Wrote %s, with %s under 'schema' and %s under 'scripts'. Read it, and then run 'skep check'.%n",
        TestFiles.nameOf(file), draft.count(ScriptKind.SCHEMA), draft.count(ScriptKind.SCRIPT));
    return ExitCode.PASSED;
  }

  private String count(ScriptKind kind) {
    int files = Collections.frequency(kinds.values(), kind);
    return files + (files == 1 ? " file" : " files");
  }

  private String text() throws IOException {
    List<Path> jobs = new ArrayList<>();
    List<Path> sites = new ArrayList<>();
    for (Path file : ProjectFiles.below(root, Files::isRegularFile)) {
      if (ScriptFiles.isScriptName(file.toString())) {
        readScript(file);
      } else if (ProjectFiles.isShellScript(file) && CLIENT.matcher(textOf(file)).find()) {
        jobs.add(file);
      } else if (file.endsWith("hive-site.xml")) {
        sites.add(file);
      }
    }
    if (kinds.isEmpty() && jobs.isEmpty()) {
      throw new UsageException(
          "There is no Hive script below " + root + ", so Skep wrote nothing.");
    }
    lines.add("# The version of Hive that production runs.");
    lines.add("# hive: \"" + HiveVersion.byDefault() + "\"");
    addList(
        "schema",
        ScriptKind.SCHEMA,
        "Every test sees the tables, views and functions of these files.");
    addList(
        "scripts",
        ScriptKind.SCRIPT,
        "'skep check' compiles these, and they count for coverage and mutation.");
    addJobs(jobs);
    addList("ignore", ScriptKind.NOT_HIVE, "These seem to be for another database than Hive.");
    if (usesAirflow || usesJinja) {
      lines.addAll(List.of("", "template: " + (usesAirflow ? "airflow" : "jinja")));
    }
    addValues("variables", unset.stream().filter(name -> !name.startsWith("hiveconf:")).toList());
    addValues("settings", unset.stream().filter(name -> name.startsWith("hiveconf:")).toList());
    if (!sites.isEmpty()) {
      lines.addAll(List.of("", "# Production's settings."));
      sites.forEach(
          site -> lines.add((sites.size() == 1 ? "" : "# ") + "site: " + quoted(nameOf(site))));
    }
    return String.join("\n", lines) + "\n";
  }

  private void readScript(Path file) throws IOException {
    String text = textOf(file);
    ScriptKind kind = ScriptKind.of(text);
    kinds.put(file, kind);
    if (kind == ScriptKind.NOT_HIVE) {
      return;
    }
    usesAirflow |= AIRFLOW.matcher(text).find();
    usesJinja |= JINJA.matcher(text).find();
    Set<String> assigned =
        ASSIGNMENT
            .matcher(text)
            .results()
            .map(found -> found.group(1))
            .map(name -> name.contains(":") ? name.replace("hivevar:", "") : "hiveconf:" + name)
            .collect(toSet());
    Variables.VARIABLE
        .matcher(text)
        .results()
        .map(found -> found.group(1).replaceFirst("^hivevar:", ""))
        .filter(name -> name.matches("(hiveconf:)?[\\w.-]++"))
        .filter(name -> !assigned.contains(name) && !name.matches("hiveconf:(hive|hadoop)\\..*"))
        .forEach(unset::add);
  }

  /** Only words in ASCII are looked for. A command that runs the file refuses a wrong encoding. */
  private static String textOf(Path file) throws IOException {
    return Files.size(file) > Script.MAX_SIZE ? "" : new String(Files.readAllBytes(file), UTF_8);
  }

  private void addList(String key, ScriptKind kind, String comment) {
    Set<String> globs = globs(kind);
    if (!globs.isEmpty()) {
      lines.addAll(List.of("", "# " + comment, key + ":"));
      globs.forEach(glob -> lines.add("  - " + quoted(glob)));
    }
  }

  /** Skep runs no shell script that the user has not named, so these are only suggested. */
  private void addJobs(List<Path> jobs) {
    if (!jobs.isEmpty() && !kinds.containsValue(ScriptKind.SCRIPT)) {
      lines.addAll(List.of("", "# scripts:"));
    }
    if (!jobs.isEmpty()) {
      lines.add(
          "  # These shell scripts call Hive. To have one checked, remove its # and give its arguments.");
      jobs.forEach(job -> lines.add("  # - {shell: %s, args: []}".formatted(quoted(nameOf(job)))));
    }
  }

  /** For each file, the widest pattern that matches no file of another kind. */
  private Set<String> globs(ScriptKind kind) {
    Set<String> mixed = new HashSet<>();
    // The schema and the ignored files are left out of 'scripts' in any case.
    if (kind != ScriptKind.SCRIPT) {
      kinds.forEach((file, other) -> mixed.addAll(other == kind ? List.of() : candidates(file)));
    }
    return kinds.keySet().stream()
        .filter(file -> kinds.get(file) == kind)
        .map(
            file ->
                candidates(file).stream()
                    .filter(not(mixed::contains))
                    .findFirst()
                    .orElse(nameOf(file)))
        .collect(toCollection(LinkedHashSet::new));
  }

  /** The patterns that match a file, the widest first. */
  private List<String> candidates(Path file) {
    String name = nameOf(file);
    String ending = "*" + name.substring(name.lastIndexOf('.'));
    List<String> folders = new ArrayList<>();
    for (int slash = name.indexOf('/'); slash >= 0; slash = name.indexOf('/', slash + 1)) {
      folders.add(name.substring(0, slash) + "/**/");
    }
    folders.add(name.substring(0, name.lastIndexOf('/') + 1));
    List<String> globs = new ArrayList<>();
    for (String folder : folders) {
      // A folder whose own name holds a wildcard cannot begin a pattern.
      if (!folder.replace("/**/", "").matches("(?s).*[*?\\[{].*")) {
        globs.add(folder + ending);
        if (file.getFileName().toString().startsWith("create")) {
          globs.add(folder + "create" + ending);
        }
      }
    }
    return globs;
  }

  private void addValues(String key, List<String> names) {
    if (names.isEmpty()) {
      return;
    }
    Map<String, Optional<String>> values = new TreeMap<>();
    names.stream()
        .map(name -> name.replace("hiveconf:", ""))
        .forEach(name -> values.put(name, guess(name)));
    boolean hasAny = values.values().stream().anyMatch(Optional::isPresent);
    lines.addAll(
        List.of(
            "",
            "# The scripts use these and do not set them. Any value here is made up.",
            (hasAny ? "" : "# ") + key + ":"));
    values.forEach(
        (name, value) ->
            lines.add(
                value.map(text -> "  " + name + ": " + text).orElse("  # " + name + ": VALUE")));
  }

  /** A wrong guess would give errors that production does not have, so only plain names get one. */
  private static Optional<String> guess(String name) {
    String last =
        name.replaceAll("([a-z])([A-Z])", "$1_$2")
            .toLowerCase(Locale.ROOT)
            .replaceFirst(".*[_.-]", "");
    return Optional.ofNullable(
        switch (last) {
          case "date", "day", "dt", "ds", "today", "yesterday" -> "2024-03-01";
          case "db", "database", "dbname", "schema" ->
              name.replaceAll("\\W", "_").toLowerCase(Locale.ROOT) + "_test";
          case "path", "dir", "location", "root" -> "/data/" + name;
          default -> null;
        });
  }

  private String nameOf(Path file) {
    return root.relativize(file).toString().replace(File.separatorChar, '/');
  }

  private static String quoted(String text) {
    return ValueText.json(text, ColumnType.Primitive.STRING);
  }
}
