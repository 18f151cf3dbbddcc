package dev.skep.jobs;

import com.klarna.hiverunner.HiveShell;
import dev.skep.internal.shell.Job;
import dev.skep.internal.shell.JobOutcome;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A shell script whose calls of {@code hive}, {@code beeline} and {@code hadoop fs} go to a test's
 * Hive. It is immutable: each method that adds something returns a new job.
 *
 * <pre>{@code
 * ShellJob.of(Path.of("bin/load_day.sh")).args("2024-03-01").standIn("mail", "exit 0").run(shell);
 * }</pre>
 */
public final class ShellJob {
  private final Path script;
  private final List<String> args;
  private final Map<String, String> env;
  private final Map<String, String> standIns;

  private ShellJob(
      Path script, List<String> args, Map<String, String> env, Map<String, String> standIns) {
    this.script = script;
    this.args = args;
    this.env = env;
    this.standIns = standIns;
  }

  /**
   * Returns the job in this file.
   *
   * @throws IllegalArgumentException if there is no such file
   */
  public static ShellJob of(Path script) {
    Path file = script.toAbsolutePath().normalize();
    if (!Files.isRegularFile(file)) {
      throw new IllegalArgumentException("The script " + file + " does not exist.");
    }
    return new ShellJob(file, List.of(), Map.of(), Map.of());
  }

  /** Returns this job with these arguments. */
  public ShellJob args(String... arguments) {
    return new ShellJob(script, List.of(arguments), env, standIns);
  }

  /** Returns this job with one more environment variable. */
  public ShellJob env(String name, String value) {
    return new ShellJob(script, args, with(env, name, value), standIns);
  }

  /** Returns this job with the text of a shell script that runs in place of a program. */
  public ShellJob standIn(String program, String shellScript) {
    return new ShellJob(script, args, env, with(standIns, program, shellScript));
  }

  /**
   * Runs the job, which starts in the shell's {@linkplain HiveShell#getCwd working folder}.
   *
   * @throws dev.skep.script.ScriptException if it exits with another code than 0, gives Hive no
   *     statement, or does something that a job may not do
   */
  public JobResult run(HiveShell shell) {
    JobOutcome outcome = start(shell);
    if (outcome.exitCode() != 0) {
      throw outcome.asError();
    }
    outcome.requireStatements("call runToAnyExit");
    return result(outcome);
  }

  /**
   * Runs the job, and leaves it to the test to check its exit code.
   *
   * @throws dev.skep.script.ScriptException if it does something that a job may not do
   */
  public JobResult runToAnyExit(HiveShell shell) {
    return result(start(shell));
  }

  private JobOutcome start(HiveShell shell) {
    return shell.runJob(
        new Job(script, args, env, standIns, shell.getCwd().toAbsolutePath(), List.of()));
  }

  private static JobResult result(JobOutcome outcome) {
    return new JobResult(outcome.exitCode(), outcome.stdout(), outcome.stderr());
  }

  private static Map<String, String> with(Map<String, String> map, String key, String value) {
    Map<String, String> more = new HashMap<>(map);
    more.put(key, value);
    return Map.copyOf(more);
  }
}
