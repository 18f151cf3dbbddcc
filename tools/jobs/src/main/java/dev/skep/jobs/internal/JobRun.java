package dev.skep.jobs.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.internal.files.ProjectFiles;
import dev.skep.internal.sandbox.LocalSandbox;
import dev.skep.internal.sandbox.Result;
import dev.skep.internal.settings.Setting;
import dev.skep.internal.shell.Job;
import dev.skep.internal.shell.JobOutcome;
import dev.skep.internal.shell.TestSession;
import dev.skep.jobs.internal.Supervisor.Event;
import dev.skep.jobs.internal.client.Call;
import dev.skep.jobs.internal.client.Client;
import dev.skep.jobs.internal.client.JobHive;
import dev.skep.jobs.internal.client.JobRefusedException;
import dev.skep.jobs.internal.client.LocalFiles;
import dev.skep.script.Failure;
import dev.skep.script.Hint;
import dev.skep.script.Place;
import dev.skep.script.ScriptException;
import dev.skep.script.Statement;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** One run of a job: it starts Bash, and answers the supervisor until all processes have ended. */
public final class JobRun {

  private final Job job;
  private final TestSession session;
  private final JobFolder folder;
  private final JobHive hive;
  private final LocalFiles files;
  private final Programs programs;
  private final ScriptLines lines;
  private final ZoneId zone;

  /** The calls whose input is being copied, each by the path that is started when that is done. */
  private final Map<Path, Call> waiting = new HashMap<>();

  private int calls;

  private JobRun(Job job, TestSession session, Function<Statement, Result> runner)
      throws IOException {
    LocalSandbox sandbox =
        LocalSandbox.require(session.sandbox(), "A shell job", "Run it on the embedded Hive");
    Path testFolder = sandbox.folder().toRealPath();
    this.job = job;
    this.session = session;
    this.folder = new JobFolder(testFolder);
    this.hive = new JobHive(session, sandbox, job.jars(), runner);
    this.files =
        new LocalFiles(
            testFolder, Files.createDirectories(sandbox.localFile("hdfs:///")).toRealPath());
    this.lines = new ScriptLines(job.script(), testFolder, session.scripts()::noteRead);
    String zoneName = session.setting("hive.local.time.zone");
    this.zone =
        zoneName.isEmpty() || zoneName.equalsIgnoreCase("LOCAL")
            ? ZoneId.systemDefault()
            : ZoneId.of(zoneName);
    String clock = Setting.CLOCK.in(sandbox::setting);
    Instant now =
        clock.isEmpty()
            ? null
            : LocalDateTime.parse(clock.replace(' ', 'T')).atZone(zone).toInstant();
    this.programs =
        new Programs(
            job, folder, List.of(job.project(), job.script().resolveSibling(""), testFolder), now);
  }

  /**
   * Runs a job to its end, whatever its exit code.
   *
   * @param runner runs each statement of the job's clients
   * @throws ScriptException if Skep refuses something that the job does, which kills the job
   */
  public static JobOutcome run(Job job, TestSession session, Function<Statement, Result> runner) {
    try {
      return new JobRun(job, session, runner).run();
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot run the job " + job.script(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("The job " + job.script() + " was stopped", e);
    }
  }

  private JobOutcome run() throws IOException, InterruptedException {
    Path cwd = session.scripts().plan().cwd().toAbsolutePath().normalize();
    String line = "";
    try (Supervisor supervisor = new Supervisor(folder, files, cwd)) {
      List<String> command = new ArrayList<>(mainCommand());
      command.addAll(job.args());
      JobEnvironment environment = new JobEnvironment(job, folder, cwd, zone);
      supervisor.start(
          command, environment.variables(), environment.replacedFiles(programs.standIns()));
      // The first event is the start of Bash itself.
      supervisor.next();
      supervisor.send(command.subList(0, 1));
      while (true) {
        Event event = supervisor.next();
        if (event.kind().equals("exit")) {
          return outcome(Integer.parseInt(event.subject()));
        }
        line = variables(event).getOrDefault("SKEP_LINE", event.line());
        supervisor.send(answer(event, line));
      }
    } catch (JobRefusedException refusal) {
      Hint advice = Hint.of(refusal.advice());
      throw new ScriptException(
          Failure.reading(lines.place(line), String.valueOf(refusal.getMessage()), advice),
          refusal);
    }
  }

  private List<String> mainCommand() throws IOException {
    return programs
        .shellScript(job.script())
        .orElseThrow(
            () -> new JobRefusedException("This is not a script for Bash", "Name a shell script."));
  }

  private List<String> answer(Event event, String line) throws IOException {
    String subject = event.subject();
    switch (event.kind()) {
      case "exec" -> {
        return start(event, lines.place(line));
      }
      case "script" -> lines.add(subject, files.toRead(event.cwd().resolve(subject).normalize()));
      case "list" -> files.checkListing(Path.of(subject));
      case "open", "write", "mkdir", "remove" -> files.checkChange(event.kind(), subject);
      case "socket" ->
          throw new JobRefusedException(
              "The job opens a network connection", "A test may reach no server.");
      case "signal" ->
          throw new JobRefusedException(
              "The job sends a signal to process " + subject, "It may signal only its own.");
      case "link" ->
          throw new JobRefusedException("The job makes a symbolic link", "Copy the file instead.");
      default ->
          throw new JobRefusedException(
              "The job makes the system call " + subject, "A test may not change this machine.");
    }
    return List.of();
  }

  private List<String> start(Event event, Place place) throws IOException {
    Path program = Path.of(event.subject());
    Call resumed = waiting.remove(program);
    if (resumed != null) {
      return answerCall(resumed, true);
    }
    Optional<List<String>> standIn = programs.standIn(program);
    if (standIn.isPresent()) {
      return standIn.get();
    }
    String name = Programs.nameOf(event.subject());
    if (!Client.NAMES.contains(name)) {
      return programs.command(files.toRead(program));
    }
    Path callFolder = Files.createDirectory(folder.file("call-" + ++calls));
    return answerCall(
        new Call(name, arguments(event), variables(event), event.cwd(), place, callFolder, files),
        false);
  }

  /**
   * Does a client's work, and returns a command that prints and exits as the client would. If the
   * client needs input that is not there yet, the command copies that input and then comes back.
   */
  private List<String> answerCall(Call call, boolean hasInput) throws IOException {
    Path callFolder = call.folder();
    int exitCode;
    try (PrintStream out = new PrintStream(callFolder.resolve("out").toFile(), UTF_8);
        PrintStream err = new PrintStream(callFolder.resolve("err").toFile(), UTF_8)) {
      Client client = Client.of(call, hive, out, err);
      Optional<String> stream = client.input();
      if (stream.isPresent() && !hasInput) {
        // Only the job's own process can read its pipes, and the job must run to fill them.
        waiting.put(callFolder.resolve("resume"), call);
        return programs.ownScript(
            "-c",
            "/bin/cat \"$1\" >\"$0/input\"; exec \"$0/resume\"",
            callFolder.toString(),
            stream.get());
      }
      exitCode = client.run();
    }
    return programs.ownScript(
        "-c",
        "[[ -s $0/out ]] && /bin/cat \"$0/out\"; [[ -s $0/err ]] && /bin/cat \"$0/err\" >&2; exit $1",
        callFolder.toString(),
        Integer.toString(exitCode & 0xFF));
  }

  private static List<String> arguments(Event exec) {
    return exec.more().subList(1, 1 + Integer.parseInt(exec.more().get(0)));
  }

  private static Map<String, String> variables(Event event) {
    Map<String, String> variables = new HashMap<>();
    if (event.kind().equals("exec")) {
      event.more().stream()
          .skip(1L + arguments(event).size())
          .map(entry -> entry.split("=", 2))
          .filter(parts -> parts.length == 2)
          .forEach(parts -> variables.put(parts[0], parts[1]));
    }
    return variables;
  }

  private JobOutcome outcome(int exitCode) throws IOException {
    return new JobOutcome(
        ProjectFiles.shorten(job.script()).toString(),
        exitCode,
        printed("stdout"),
        printed("stderr"),
        hive.statements(),
        hive.lastFailure());
  }

  private String printed(String stream) throws IOException {
    if (Files.size(folder.file(stream)) > Supervisor.OUTPUT_LIMIT) {
      throw new JobRefusedException(
          "The job printed more than %d MB to %s".formatted(Supervisor.OUTPUT_LIMIT >> 20, stream),
          "Give the test fewer rows, or look for a loop that does not end.");
    }
    return new String(Files.readAllBytes(folder.file(stream)), UTF_8);
  }
}
