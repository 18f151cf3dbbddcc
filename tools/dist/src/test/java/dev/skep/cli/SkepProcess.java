package dev.skep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A running launcher, with its two outputs as one. */
final class SkepProcess implements AutoCloseable {
  private final Process process;
  private final BufferedReader output;

  SkepProcess(Path launcher, Path jdk, Path folder, Path cache, String... arguments)
      throws IOException {
    this(launcher, jdk, folder, cache, Map.of(), arguments);
  }

  SkepProcess(
      Path launcher,
      Path jdk,
      Path folder,
      Path cache,
      Map<String, String> environment,
      String... arguments)
      throws IOException {
    List<String> command = new ArrayList<>(List.of(launcher.toString()));
    command.addAll(List.of(arguments));
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
    builder.environment().put("JAVA_HOME", jdk.toString());
    builder.environment().put("SKEP_CACHE", cache.toString());
    if (!cache.toString().isEmpty()) {
      // Java 17 and Java 25 then refuse to start, if they cannot use the archive.
      builder
          .environment()
          .put(
              "SKEP_OPTS",
              "-XX:-PrintWarnings -XX:+IgnoreUnrecognizedVMOptions -XX:+RequireSharedSpaces -XX:AOTMode=on");
    }
    builder.environment().remove("CLICOLOR_FORCE");
    builder.environment().putAll(environment);
    process = builder.start();
    output = process.inputReader(UTF_8);
  }

  /** Reads up to and with the next line that holds {@code text}, or else to the end. */
  String readThrough(String text) throws IOException {
    StringBuilder read = new StringBuilder();
    for (String line = output.readLine(); line != null; line = output.readLine()) {
      read.append(line).append('\n');
      if (line.contains(text)) {
        break;
      }
    }
    return read.toString();
  }

  /** The rest of the output, followed by {@code exit} and the code. */
  String finish() throws IOException, InterruptedException {
    return readThrough("\n") + "exit " + process.waitFor();
  }

  /** Sends the signal with which a CI server stops a job, to the launcher's process alone. */
  void terminate() {
    process.toHandle().destroy();
  }

  /** Kills the command and its workers, so that none of them can clean up. */
  void kill() {
    stopAll(ProcessHandle::destroyForcibly);
  }

  /** Stops the command and its workers, and waits while they remove their temporary folders. */
  @Override
  public void close() {
    stopAll(ProcessHandle::destroy);
  }

  private void stopAll(Consumer<ProcessHandle> signal) {
    List<ProcessHandle> all = new ArrayList<>(process.descendants().toList());
    all.add(process.toHandle());
    all.forEach(signal);
    all.forEach(one -> one.onExit().join());
  }
}
