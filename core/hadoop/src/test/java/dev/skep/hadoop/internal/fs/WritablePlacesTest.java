package dev.skep.hadoop.internal.fs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WritablePlacesTest {
  @TempDir Path project;

  @ParameterizedTest
  @CsvSource({
    "target/test-classes, target",
    "target/scala-2.13/classes, target",
    "build/classes/java/test, build",
    "build/resources/main, build",
    "out/production/etl, out",
    "build/etl/target/classes, build/etl/target"
  })
  void aClassFolderShowsTheBuildsOutput(String classes, String output) throws IOException {
    Path entry = Files.createDirectories(project.resolve(classes));

    assertThat(WritablePlaces.buildOutput(entry.toString()))
        .containsExactly(project.resolve(output).toRealPath());
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "build", "target", "classes", "build/scripts", "target/src/classes"})
  void otherFoldersShowNothing(String folder) throws IOException {
    Path entry = Files.createDirectories(project.resolve(folder));

    assertThat(WritablePlaces.buildOutput(entry.toString())).isEmpty();
  }

  @Test
  void aClassFolderThatDoesNotExistShowsNothing() throws IOException {
    Files.createDirectories(project.resolve("target"));

    assertThat(WritablePlaces.buildOutput(project.resolve("target/classes").toString())).isEmpty();
  }

  @Test
  void aCheckoutBelowTheTemporaryFolderIsNotTemporary() throws IOException {
    Files.createDirectories(project.resolve(".git"));
    Path data = Files.createDirectories(project.resolve("data")).toRealPath();

    assertThat(WritablePlaces.contain(data)).isFalse();
  }
}
