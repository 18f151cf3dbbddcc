package dev.skep.cli.check;

import dev.skep.cli.options.UsageException;
import dev.skep.internal.files.ProjectFiles;
import dev.skep.sql.internal.query.ScriptFiles;
import dev.skep.yaml.internal.format.Project;
import dev.skep.yaml.internal.format.Projects;
import dev.skep.yaml.internal.format.Step;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The files that the arguments of {@code skep check} stand for, by their projects. */
final class CheckedFiles {
  private final Projects projects;
  private final Map<Project, Set<Path>> files = new LinkedHashMap<>();

  /** No path stands for the whole project that the working folder is in. */
  CheckedFiles(List<Path> paths, Projects projects) {
    this.projects = projects;
    for (Path path : paths.isEmpty() ? List.of(projects.of(Path.of("")).root()) : paths) {
      Path absolute = path.toAbsolutePath().normalize();
      if (Files.isDirectory(absolute)) {
        addFolder(absolute, paths.isEmpty());
      } else if (Files.isRegularFile(absolute)) {
        addFile(absolute);
      } else {
        throw new UsageException("There is no file or folder " + absolute + ".");
      }
    }
  }

  Map<Project, Set<Path>> byProject() {
    return files;
  }

  /** All Hive scripts of a project, any of which may create a table that a checked one reads. */
  List<Path> scriptsOf(Project project) {
    return project.file().isEmpty()
        ? List.of()
        : project.scripts().stream()
            .filter(file -> project.listsScripts() || projects.of(file).equals(project))
            .toList();
  }

  private void addFolder(Path folder, boolean isWholeProject) {
    Project own = projects.of(folder);
    addProject(own, isWholeProject ? folder.getRoot() : folder);
    if (!own.listsScripts()) {
      for (Path file : ProjectFiles.below(folder, file -> isScript(file) || isProjectFile(file))) {
        if (isProjectFile(file)) {
          addProject(projects.of(file), folder);
        } else if (projects.of(file).file().isEmpty()) {
          add(projects.of(file), file);
        }
      }
    }
  }

  private void addFile(Path file) {
    Project project = projects.of(file);
    if (isProjectFile(file)) {
      addProject(project, file.getRoot());
    } else if (ProjectFiles.isShellScript(file) && jobsOf(project).noneMatch(file::equals)) {
      throw new UsageException(
          "%s is a shell script. To have it checked, list it under 'scripts' in skep.yaml, as {shell: %s}."
              .formatted(ProjectFiles.shorten(file), project.root().relativize(file)));
    } else {
      add(project, file);
    }
  }

  private void addProject(Project project, Path below) {
    Stream<Path> schema =
        project.schema().stream().map(script -> script.file()).filter(Objects::nonNull);
    Stream.of(schema, scriptsOf(project).stream(), jobsOf(project))
        .flatMap(some -> some.map(Path::normalize))
        .filter(file -> file.startsWith(below))
        .forEach(file -> add(project, file));
  }

  private void add(Project project, Path file) {
    if (!project.ignores(file)) {
      files.computeIfAbsent(project, any -> new TreeSet<>()).add(file);
    }
  }

  private static Stream<Path> jobsOf(Project project) {
    return project.jobs().stream().map(Step.Shell::script);
  }

  private static boolean isScript(Path file) {
    return ScriptFiles.isScriptName(file.toString());
  }

  private static boolean isProjectFile(Path file) {
    return Projects.FILE_NAMES.stream().anyMatch(file::endsWith);
  }
}
