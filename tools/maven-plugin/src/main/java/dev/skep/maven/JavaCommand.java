package dev.skep.maven;

import static java.util.stream.Collectors.joining;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Starts JVMs from one {@code java} program. */
record JavaCommand(String program) {

  /** The flags that name a class path. */
  static List<String> classPath(List<Path> entries) {
    return List.of(
        "-cp", entries.stream().map(Path::toString).collect(joining(File.pathSeparator)));
  }

  /**
   * Writes flags to a file, and returns the one argument that stands for them. Hive's class path is
   * too long for a command line on Windows.
   */
  static String flagFile(Path file, List<String> flags) throws IOException {
    Files.createDirectories(file.resolveSibling(""));
    List<String> quoted =
        flags.stream()
            .map(flag -> flag.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n"))
            .map(flag -> '"' + flag + '"')
            .toList();
    Files.write(file, quoted, Charset.forName(System.getProperty("native.encoding")));
    return "@" + file;
  }

  /** Runs a JVM to its end, hands on each line that it prints, and returns its exit code. */
  int run(Path folder, List<String> arguments, Consumer<String> output)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(program));
    command.addAll(arguments);
    Process process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    Thread stop = new Thread(process.toHandle()::destroy, "skep-stop");
    Runtime.getRuntime().addShutdownHook(stop);
    process.getOutputStream().close();
    try (BufferedReader lines = process.inputReader(StandardCharsets.UTF_8)) {
      lines.lines().forEach(output);
      return process.waitFor();
    } finally {
      process.destroy();
      try {
        Runtime.getRuntime().removeShutdownHook(stop);
      } catch (IllegalStateException ignored) {
        // Maven is being stopped, and the hook has run.
      }
    }
  }
}
