package dev.skep.jobs.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.internal.files.ProjectFiles;
import dev.skep.internal.shell.Job;
import dev.skep.jobs.internal.client.JobRefusedException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides what runs when a job starts a program that is not one of the clients. */
final class Programs {

  /** Some of these write files or start programs. The supervisor watches them as it does Bash. */
  static final Set<String> TOOLS =
      Set.of(
          """
          [ awk basename bc cat chmod cmp comm cp cut date diff dirname echo egrep env expr false
          fgrep find gawk getopt grep gunzip gzip head hostname id join ls mawk md5sum mkdir mktemp
          mv nohup od paste printenv printf pwd readlink realpath rev rm rmdir sed seq sha256sum
          sleep sort split stat tac tail tee test timeout touch tr true uname uniq wc which whoami
          xargs zcat
          """
              .split("\\s+"));

  private static final Pattern SHELL_LINE =
      Pattern.compile(
          "#!\\s*(?:\\S*/env\\s+(?:-S\\s+)?)?(?:\\S*/)?(?:ba)?sh((?:[ \\t]+\\S+)*)\\s*");

  private final Map<String, Path> standIns = new HashMap<>();
  private final List<Path> scriptFolders;
  private final String bash;
  private final Path realDate;
  private final @Nullable List<String> frozenDate;

  /** Takes the folders whose shell scripts may be called, and the frozen time if there is one. */
  Programs(Job job, JobFolder folder, List<Path> scriptFolders, @Nullable Instant now)
      throws IOException {
    this.scriptFolders = scriptFolders.stream().map(ProjectFiles::real).toList();
    bash =
        installed("bash").orElseThrow(() -> Supervisor.unavailable("Bash is missing")).toString();
    for (Map.Entry<String, String> standIn : job.standIns().entrySet()) {
      String name = "stand-ins/" + standIns.size() + "/" + nameOf(standIn.getKey());
      standIns.put(standIn.getKey(), folder.write(name, standIn.getValue()));
    }
    realDate = folder.file("real/date");
    frozenDate =
        now == null
            ? null
            : ownScript(
                folder.resource("date.bash").toString(),
                realDate.toString(),
                Long.toString(now.getEpochSecond()),
                folder.file("").toString());
  }

  /** Looks in the system's folders only, as a user's PATH may hold anything under any name. */
  static Optional<Path> installed(String name) {
    return Stream.of("/usr/bin", "/bin", "/run/current-system/sw/bin")
        .map(folder -> Path.of(folder, name))
        .filter(Files::isExecutable)
        .findFirst();
  }

  static String nameOf(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  /** The file of each stand-in, by the name or the path that it replaces. */
  Map<String, Path> standIns() {
    return standIns;
  }

  /** The command for the test's stand-in for a program, if it has one. */
  Optional<List<String>> standIn(Path program) {
    return Stream.of(program.normalize().toString(), nameOf(program.toString()))
        .flatMap(key -> Stream.ofNullable(standIns.get(key)))
        .findFirst()
        .map(file -> List.of(bash, file.toString()));
  }

  /**
   * The command to run in place of {@code program}.
   *
   * @throws JobRefusedException if the job may not run it
   */
  List<String> command(Path program) throws IOException {
    String name = nameOf(program.toString());
    if (Files.isRegularFile(program)
        && scriptFolders.stream().anyMatch(program.toRealPath()::startsWith)) {
      Optional<List<String>> script = shellScript(program);
      if (script.isPresent()) {
        // Without the permission, the kernel refuses it as it would in production.
        return Files.isExecutable(program) ? script.get() : List.of(program.toString());
      }
    }
    if (name.equals("bash") || name.equals("sh")) {
      // Under the name sh, Bash would not read the prelude. The supervisor renames a program only
      // if the answer has arguments.
      return List.of(bash, "--noprofile");
    }
    if (name.equals("date") && frozenDate != null && !program.equals(realDate)) {
      return frozenDate;
    }
    String advice =
        "Give the job a stand-in for it, such as standIns: {%s: exit 0}.".formatted(name);
    if (!TOOLS.contains(name)) {
      String shown = Files.exists(program) ? program.normalize().toString() : name;
      throw new JobRefusedException(
          "The job starts %s, which is not a text tool or a shell script of this project"
              .formatted(shown),
          advice);
    }
    return List.of(
        installed(name)
            .orElseThrow(
                () -> new JobRefusedException(name + " is not installed on this machine", advice))
            .toString());
  }

  /** The command that runs a file with the options of its first line, if it is a shell script. */
  Optional<List<String>> shellScript(Path file) throws IOException {
    String start;
    try (InputStream in = Files.newInputStream(file)) {
      start = new String(in.readNBytes(256), UTF_8);
    }
    String first = start.split("\n", 2)[0];
    Matcher shell = SHELL_LINE.matcher(first);
    if (start.contains("\0") || (first.startsWith("#!") && !shell.matches())) {
      return Optional.empty();
    }
    if (first.endsWith("\r")) {
      throw new JobRefusedException(
          ProjectFiles.shorten(file) + " has Windows line ends, which Bash cannot read",
          "Save it with Unix line ends.");
    }
    List<String> command = new ArrayList<>(List.of(bash, "--noprofile"));
    if (shell.matches() && !shell.group(1).isBlank()) {
      command.addAll(List.of(shell.group(1).strip().split("\\s+")));
    }
    command.add(file.toString());
    return Optional.of(command);
  }

  /** A command for Bash that neither the prelude nor the job's functions and options affect. */
  List<String> ownScript(String... arguments) {
    return Stream.concat(Stream.of(bash, "-p"), Stream.of(arguments)).toList();
  }
}
