package dev.skep.jobs.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.jobs.internal.client.LocalFiles;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;

/**
 * The process of {@code supervisor.pl}, which traces a job and reports each system call that could
 * reach beyond the test. The job waits until the call is allowed. Closing kills all its processes.
 */
final class Supervisor implements AutoCloseable {

  /** How many bytes a job may print to each of its two streams. */
  static final int OUTPUT_LIMIT = 64 << 20;

  /**
   * What a process of the job is about to do.
   *
   * @param kind a kind from the table in {@code supervisor.pl}, {@code script} or {@code exit}
   * @param line where the job last was, as {@code LINE:FILE}, or empty
   * @param subject the file, process or exit code that it is about
   * @param more for {@code exec}, the number of arguments, the arguments and the environment
   */
  record Event(String kind, String line, Path cwd, String subject, List<String> more) {}

  private final Process process;
  private final InputStream events;
  private final Path log;

  /** A timeout interrupts the test's thread, which would not notice that while it reads a pipe. */
  private final ExecutorService reader = Executors.newSingleThreadExecutor();

  /** Starts the supervisor, which writes the job's output to two files in {@code folder}. */
  Supervisor(JobFolder folder, LocalFiles files, Path cwd) throws IOException {
    String arch = System.getProperty("os.arch");
    if (!System.getProperty("os.name").equals("Linux")
        || !Set.of("amd64", "aarch64").contains(arch)) {
      throw unavailable("this is " + System.getProperty("os.name") + " on " + arch);
    }
    Path perl = Programs.installed("perl").orElseThrow(() -> unavailable("Perl is missing"));
    log = folder.file("supervisor.log");
    ProcessBuilder builder =
        new ProcessBuilder(
            perl.toString(),
            folder.resource("supervisor.pl").toString(),
            arch,
            folder.file("").toString(),
            Integer.toString(OUTPUT_LIMIT),
            files.testFolder().toString(),
            files.overlay().toString());
    builder.environment().clear();
    process = builder.directory(cwd.toFile()).redirectError(log.toFile()).start();
    events = new BufferedInputStream(process.getInputStream());
  }

  static IllegalStateException unavailable(String reason) {
    return new IllegalStateException(
        "Skep cannot guard a shell job on this machine: %s. Jobs need Linux on x86-64 or AArch64 with Bash and Perl, and permission to trace a child process. A default Docker container of Debian or Ubuntu has all that."
            .formatted(reason));
  }

  /** Starts the job, which reads the value of each key of {@code replacedFiles} in its place. */
  void start(List<String> command, Map<String, String> env, Map<String, String> replacedFiles)
      throws IOException {
    send(command);
    for (Map<String, String> map : List.of(env, replacedFiles)) {
      send(map.entrySet().stream().flatMap(e -> Stream.of(e.getKey(), e.getValue())).toList());
    }
  }

  Event next() throws IOException, InterruptedException {
    List<String> fields;
    try {
      fields = reader.submit(this::receive).get();
    } catch (ExecutionException e) {
      process.destroyForcibly().waitFor();
      throw unavailable(
          String.join(", ", Files.readAllLines(log)) + " (exit " + process.exitValue() + ")");
    }
    return new Event(
        fields.get(0),
        fields.get(1),
        Path.of(fields.get(2)),
        fields.get(3),
        fields.subList(4, fields.size()));
  }

  /**
   * Lets the job go on. The answer to {@code exec} is the program that runs instead, and any
   * arguments that come before those of the call. Other answers are empty.
   */
  void send(List<String> fields) throws IOException {
    StringBuilder message = new StringBuilder().append(fields.size()).append('\0');
    for (String field : fields) {
      if (field.indexOf('\0') >= 0) {
        throw new IllegalArgumentException("A job's arguments and variables cannot hold a NUL");
      }
      message.append(field).append('\0');
    }
    OutputStream answers = process.getOutputStream();
    answers.write(message.toString().getBytes(UTF_8));
    answers.flush();
  }

  private List<String> receive() throws IOException {
    List<String> fields = new ArrayList<>();
    for (int left = Integer.parseInt(field()); left > 0; left--) {
      fields.add(field());
    }
    return fields;
  }

  private String field() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (int next = events.read(); next != 0; next = events.read()) {
      if (next < 0) {
        throw new EOFException();
      }
      bytes.write(next);
    }
    return bytes.toString(UTF_8);
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
    reader.shutdown();
  }
}
