package dev.skep.check.internal;

import com.klarna.hiverunner.HiveShell;
import dev.skep.yaml.internal.format.Project;
import dev.skep.yaml.internal.format.Projects;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A project in a temporary folder. */
record Repository(Path root) {

  Repository with(String name, String text) {
    try {
      Files.createDirectories(root.resolve(name).resolveSibling(""));
      Files.writeString(root.resolve(name), text);
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Checks these files or, with none, the whole project. */
  CheckResult check(String... names) {
    Project project = new Projects().of(root);
    Set<Path> wanted = new TreeSet<>(Stream.of(names).map(root::resolve).toList());
    if (names.length == 0) {
      wanted.addAll(project.scripts());
      project.schema().forEach(script -> wanted.add(script.file()));
      project.jobs().forEach(job -> wanted.add(job.script()));
    }
    return ProjectCheck.run(
        project,
        wanted,
        project.scripts(),
        new ProjectCheck.Options(HiveShell::builder, List.of(), Duration.ZERO));
  }

  /** Each finding as {@code file:line what}. */
  static List<String> brief(CheckResult result) {
    return result.findings().stream()
        .map(
            one ->
                "%s:%d %s"
                    .formatted(
                        Path.of(one.name()).getFileName(),
                        one.line(),
                        one.rule() == null ? one.kind() : one.rule()))
        .toList();
  }
}
