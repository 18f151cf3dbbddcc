package dev.skep.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/**
 * Follows the tutorial as a reader would. A block after a sentence that ends in a file's name is
 * saved as that file. A console block is run, and must print what it shows, where three dots stand
 * for any text and times may differ.
 */
@DisabledOnOs(OS.WINDOWS)
class TutorialIT {
  private static final Pattern BLOCK =
      Pattern.compile("(?s)(?:`([\\w./]+)`:\n\n)?```(\\w+)\n(.*?)```\n");

  @RegisterExtension static final SharedInstallation INSTALLED = new SharedInstallation();

  @TempDir Path folder;

  @Test
  void eachCommandPrintsWhatThePageShows() throws Exception {
    // The page does not show the line with which a first command says that it fills the cache.
    outputOf("skep test");
    List<MatchResult> blocks =
        BLOCK.matcher(Files.readString(Path.of("../../docs/tutorial.md"))).results().toList();

    assertThat(blocks).hasSizeGreaterThan(10);
    for (MatchResult block : blocks) {
      if (block.group(2).equals("console")) {
        run(block.group(3));
      } else {
        Path file = folder.resolve(block.group(1));
        Files.createDirectories(file.getParent());
        Files.writeString(file, block.group(3));
      }
    }
  }

  private void run(String console) throws Exception {
    String commands =
        console
            .lines()
            .filter(line -> line.startsWith("$ "))
            .map(line -> line.substring(2))
            .collect(joining("\n"));
    String shown = console.lines().filter(line -> !line.startsWith("$ ")).collect(joining("\n"));
    String expected =
        Stream.of(withoutTimes(shown).split("\n?\\.\\.\\.\n?", -1))
            .map(Pattern::quote)
            .collect(joining(".*"));

    assertThat(withoutTimes(outputOf(commands)))
        .as(commands)
        .matches("(?s)" + expected + "\nexit \\d");
  }

  private String outputOf(String commands) throws Exception {
    Map<String, String> path =
        Map.of(
            "PATH", INSTALLED.launcher().getParent() + File.pathSeparator + System.getenv("PATH"));
    try (SkepProcess shell =
        new SkepProcess(
            Path.of("sh"), Installation.JDK, folder, INSTALLED.cache(), path, "-c", commands)) {
      return shell.finish();
    }
  }

  private static String withoutTimes(String text) {
    return text.replaceAll("\\d+\\.\\d\\d s\\b", "some seconds");
  }
}
