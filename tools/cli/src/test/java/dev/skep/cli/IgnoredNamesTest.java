package dev.skep.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.check.internal.rules.Rule;
import dev.skep.yaml.internal.format.Project;
import dev.skep.yaml.internal.format.Projects;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The names that {@code ignore} takes come from three tools. */
class IgnoredNamesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(Rule.class)
  void takesTheNameOfEachWarning(Rule rule) throws IOException {
    assertThat(
            ignoring(rule + ", shell-command, tie, and-or")
                .ignores(folder.resolve("a.hql"), rule.toString()))
        .isTrue();
  }

  @Test
  void refusesAMisspeltName() {
    assertThatThrownBy(() -> ignoring("no-ordre"))
        .hasMessageContainingAll("skep.yaml:1", "'no-ordre'", "no-order");
  }

  private Project ignoring(String names) throws IOException {
    Files.writeString(
        folder.resolve("skep.yaml"), "ignore: {files: a.hql, names: [" + names + "]}");
    return new Projects().of(folder);
  }
}
