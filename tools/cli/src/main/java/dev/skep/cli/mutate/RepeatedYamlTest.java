package dev.skep.cli.mutate;

import dev.skep.cli.options.ShellOptions;
import dev.skep.cli.report.FailureText;
import dev.skep.cli.suite.TestRef;
import dev.skep.coverage.mutation.RepeatableTest;
import dev.skep.internal.files.ProjectFiles;
import dev.skep.internal.hive.HiveVersion;
import dev.skep.internal.shell.StatementListener;
import dev.skep.yaml.internal.format.TestFiles;
import dev.skep.yaml.internal.run.Expectations;
import dev.skep.yaml.internal.run.TestRun;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A YAML test with the command's options. */
record RepeatedYamlTest(TestRef test, ShellOptions options) implements RepeatableTest {

  @Override
  public String source() {
    return TestFiles.nameOf(test.file());
  }

  @Override
  public String name() {
    return test.name();
  }

  @Override
  public @Nullable HiveVersion hive() {
    return test.hive();
  }

  @Override
  public boolean dependsOn(Set<Path> files) {
    // Git gives a changed submodule as its folder.
    return Stream.concat(Stream.of(test.file()), test.read().sources().stream())
        .flatMap(file -> Stream.iterate(ProjectFiles.real(file), Objects::nonNull, Path::getParent))
        .anyMatch(files::contains);
  }

  @Override
  public Optional<String> run(StatementListener listener) {
    try {
      Optional.ofNullable(test.hive()).ifPresent(HiveVersion::requireInstalled);
      // Unlike TestRun.run, this never repeats a test under other conditions.
      TestRun.observe(
          test.read(),
          options.builderWithoutJars().listener(listener),
          options.jars,
          List.of(new Expectations()));
      return Optional.empty();
    } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
      return Optional.of(FailureText.describe(e));
    }
  }

  /** The options are the same for all tests of a run. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RepeatedYamlTest that && test.equals(that.test);
  }

  @Override
  public int hashCode() {
    return test.hashCode();
  }
}
