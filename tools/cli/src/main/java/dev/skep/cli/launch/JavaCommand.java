package dev.skep.cli.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Starts JVMs from one {@code java} program. */
public record JavaCommand(String program) {
  public static final String SERIAL_COLLECTOR = "-XX:+UseSerialGC";

  private static final Pattern FEATURE_RELEASE = Pattern.compile("JRE \\((\\d+)");

  /** The program that runs this JVM. */
  public static JavaCommand own() {
    return new JavaCommand(Path.of(System.getProperty("java.home"), "bin", "java").toString());
  }

  /** The flags of {@code jvm.flags}, which suit short tests. They choose no collector. */
  public static List<String> quickStartFlags() throws IOException {
    return resource("jvm.flags").lines().filter(line -> line.startsWith("-")).toList();
  }

  /** The flags that name a class path. */
  public static List<String> classPath(List<Path> entries) {
    return List.of(
        "-cp", entries.stream().map(Path::toString).collect(joining(File.pathSeparator)));
  }

  /**
   * Writes flags to a file, and returns the one argument that stands for them. Hive's class path is
   * too long for a command line on Windows.
   */
  public static String flagFile(Path file, List<String> flags) throws IOException {
    Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
    List<String> quoted =
        flags.stream()
            .map(flag -> flag.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n"))
            .map(flag -> '"' + flag + '"')
            .toList();
    Files.write(file, quoted, Charset.forName(System.getProperty("native.encoding")));
    return "@" + file;
  }

  /** The JVM's description of its build. Unlike {@code -version}, this starts no JVM. */
  public String build() throws IOException, InterruptedException {
    StringBuilder text = new StringBuilder();
    run(Path.of("."), List.of("-Xinternalversion"), text::append);
    return text.toString();
  }

  /** The feature release, such as 17. A JVM that does not tell is taken to be like this one. */
  public int release() throws IOException, InterruptedException {
    Matcher number = FEATURE_RELEASE.matcher(build());
    return number.find() ? Integer.parseInt(number.group(1)) : Runtime.version().feature();
  }

  /** Runs a JVM to its end, hands on each line that it prints, and returns its exit code. */
  public int run(Path folder, List<String> arguments, Consumer<String> output)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(program));
    command.addAll(arguments);
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
    // Without an installed locale, Java cannot open a file whose name is not ASCII.
    if ("ANSI_X3.4-1968".equals(System.getProperty("native.encoding"))) {
      builder.environment().put("LC_ALL", "C.UTF-8");
    }
    return runToEnd(builder, output);
  }

  /** The process is stopped if this JVM is. */
  static int runToEnd(ProcessBuilder command, Consumer<String> output)
      throws IOException, InterruptedException {
    Process process = command.start();
    Thread stop = new Thread(process.toHandle()::destroy, "skep-stop");
    Runtime.getRuntime().addShutdownHook(stop);
    process.getOutputStream().close();
    try (BufferedReader lines = process.inputReader(UTF_8)) {
      lines.lines().forEach(output);
      return process.waitFor();
    } finally {
      process.destroy();
      try {
        Runtime.getRuntime().removeShutdownHook(stop);
      } catch (IllegalStateException ignored) {
        // This JVM is being stopped, and the hook has run.
      }
    }
  }

  static String resource(String name) throws IOException {
    try (InputStream text = requireNonNull(JavaCommand.class.getResourceAsStream(name))) {
      return new String(text.readAllBytes(), UTF_8);
    }
  }
}
