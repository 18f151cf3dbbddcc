package dev.skep.cli.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.yaml.internal.format.TestFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A real archive takes long to make, so a script stands in for the JVM. */
@DisabledOnOs(OS.WINDOWS)
class ClassArchiveTest {
  @TempDir Path cache;
  @TempDir Path jdk;

  private final List<String> log = new ArrayList<>();

  @ParameterizedTest
  @CsvSource({
    "17, ArchiveClassesAtExit, SharedArchiveFile",
    "21, ArchiveClassesAtExit, SharedArchiveFile",
    "25, AOTCacheOutput, AOTCache"
  })
  void makesTheKindThatTheJvmHas(int release, String making, String using) throws Exception {
    Path flags = make("skep-a-1.flags", release, "cp training archive");

    Path archive = cache.resolve("skep-a-1.archive");
    assertThat(archive).content().contains("-XX:" + making + "=archive", "Training");
    assertThat(flags).content().contains("-XX:" + using + "=" + archive);
    assertThat(cache.toFile().list()).hasSize(2);
  }

  @Test
  void hidesItsOwnTestFromASearchOfTheProject() throws Exception {
    // The copy stands for what a killed run leaves.
    make("skep-a-1.flags", 17, "cp -R . \"$PWD-left\"; : >archive");

    assertThat(cache).isDirectoryRecursivelyContaining("glob:**training.skep.yaml");
    assertThat(TestFiles.find(cache)).isEmpty();
  }

  @Test
  void remembersAFailureAndShowsItsCause() throws Exception {
    Path flags = make("skep-a-1.flags", 17, "echo half >archive; echo no room; exit 1");

    assertThat(flags).isEmptyFile();
    assertThat(cache.toFile().list()).hasSize(1);
    assertThat(log).contains("no room");
  }

  @Test
  void deletesTheArchivesOfEarlierJarsAndTheLeastUsedButNoOtherFile() throws Exception {
    for (int use = 0; use < 9; use++) {
      Files.createFile(cache.resolve("skep-" + use + "-1.archive"));
      Path flags = Files.createFile(cache.resolve("skep-" + use + "-1.flags"));
      Files.setLastModifiedTime(flags, FileTime.fromMillis(use * 60_000L));
    }
    Files.createFile(cache.resolve("notes.flags"));

    make("skep-8-2.flags", 17, ": >archive");

    assertThat(cache.toFile().list())
        .contains("notes.flags", "skep-1-1.archive", "skep-8-2.archive")
        .doesNotContain("skep-0-1.archive", "skep-0-1.flags", "skep-8-1.archive");
  }

  @Test
  void picksTheFlagsAboutModulesHoweverTheyAreWritten() {
    assertThat(
            ClassArchive.moduleFlags(
                "-Xmx1g --add-opens\n a.b/c.d=ALL-UNNAMED \"--add-modules=e,f\""))
        .containsExactly("--add-opens=a.b/c.d=ALL-UNNAMED", "--add-modules=e,f");
  }

  private Path make(String name, int release, String training)
      throws IOException, InterruptedException {
    Path java =
        Files.writeString(
            jdk.resolve("java"),
            "#!/bin/sh\nif [ $1 = -Xinternalversion ]; then echo 'JRE (%d.0.1)'; else %s; fi"
                .formatted(release, training));
    assertThat(java.toFile().setExecutable(true)).isTrue();
    new ClassArchive(cache.resolve(name))
        .make(new JavaCommand(java.toString()), List.of(), List.of("Training"), log::add);
    return cache.resolve(name);
  }
}
