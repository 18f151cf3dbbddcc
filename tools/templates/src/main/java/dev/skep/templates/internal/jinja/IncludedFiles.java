package dev.skep.templates.internal.jinja;

import static java.util.stream.Collectors.joining;

import dev.skep.internal.files.ProjectFiles;
import dev.skep.script.Script;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Finds the files that a template includes or imports. Airflow looks in the DAG's folder, which a
 * test does not know, so this looks in the script's folder and in those above it in the project.
 */
public final class IncludedFiles {
  private final Script template;
  private final Consumer<Path> onFileRead;
  private final Set<Path> folders = new LinkedHashSet<>();

  public IncludedFiles(Script template, Path cwd, Consumer<Path> onFileRead) {
    this.template = template;
    this.onFileRead = onFileRead;
    Path project = Path.of("").toAbsolutePath();
    Path start = cwd.toAbsolutePath().normalize();
    folders.add(start);
    Path own = template.file() == null ? start : template.file().resolveSibling("").normalize();
    folders.add(own);
    for (Path above = own.getParent();
        above != null && (above.startsWith(project) || above.startsWith(start));
        above = above.getParent()) {
      folders.add(above);
    }
  }

  /** Returns the first of these files that exists. */
  Optional<Path> find(List<String> names) {
    for (String name : names) {
      if (List.of(name.split("[/\\\\]", -1)).contains("..")) {
        throw new IllegalArgumentException(
            "Jinja takes no '..' in the name of a template: " + name);
      }
      for (Path folder : folders) {
        Path file = folder.resolve(name.replaceFirst("^/+", ""));
        if (Files.isRegularFile(file)) {
          return Optional.of(file);
        }
      }
    }
    return Optional.empty();
  }

  /** Reads the first file that exists. It must lie in one of the folders, even through links. */
  Script readFirst(List<String> names) {
    String name = String.join(" or ", names);
    Path file = find(names).orElse(null);
    if (file == null) {
      throw new IllegalArgumentException(
          "There is no template %s in %s. The test's cwd can name the DAG's folder"
              .formatted(name, folders.stream().map(Path::toString).collect(joining(" or "))));
    }
    if (folders.stream().map(ProjectFiles::real).noneMatch(ProjectFiles.real(file)::startsWith)) {
      throw new IllegalArgumentException("The template " + name + " is outside the project");
    }
    onFileRead.accept(file);
    return Script.read(file, template.charset());
  }
}
