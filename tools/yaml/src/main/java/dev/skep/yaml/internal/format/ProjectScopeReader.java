package dev.skep.yaml.internal.format;

import dev.skep.coverage.ProjectScope;
import dev.skep.script.Script;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;

/** Tells coverage what a project file says. It is public for {@link java.util.ServiceLoader}. */
public final class ProjectScopeReader implements ProjectScope.Reader {
  private final Projects projects = new Projects();

  @Override
  public Optional<ProjectScope> nearest(Path place) {
    Project project = projects.of(place);
    return project
        .file()
        .map(
            file ->
                new ProjectScope(
                    file,
                    project.listsScripts(),
                    project::scripts,
                    project.jobs().stream().map(Step.Shell::script).toList(),
                    project.schema().stream().map(Script::file).filter(Objects::nonNull).toList(),
                    project::ignores));
  }
}
