package dev.skep.cli.check;

import static java.util.stream.Collectors.joining;

import dev.skep.check.internal.CheckResult;
import dev.skep.check.internal.Finding;
import dev.skep.check.internal.Finding.Kind;
import dev.skep.check.internal.ProjectCheck;
import dev.skep.check.internal.Sarif;
import dev.skep.cli.launch.Launcher;
import dev.skep.cli.options.ExitCode;
import dev.skep.cli.options.ShellOptions;
import dev.skep.cli.options.UsageException;
import dev.skep.cli.report.JUnitXml;
import dev.skep.cli.report.Outcome;
import dev.skep.cli.report.Outcome.Problem;
import dev.skep.cli.report.Outcome.Verdict;
import dev.skep.internal.hive.HiveVersion;
import dev.skep.yaml.internal.format.BadFileException;
import dev.skep.yaml.internal.format.Project;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code skep check}. */
@Command(
    name = "check",
    description =
        "Has Hive compile every script against the schema, with no tests and no data, and warns of"
            + " likely mistakes.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public final class CheckCommand implements Callable<Integer> {

  private static final String NOTHING = "Nothing was checked: the files hold no SQL statement.";

  @Spec CommandSpec spec;

  @Parameters(
      paramLabel = "PATH",
      description = "Scripts, or folders of them. By default, the whole project.")
  List<Path> paths = new ArrayList<>();

  @Option(names = "--strict", description = "Fails on a warning too.")
  boolean strict;

  @Option(names = "--sarif", paramLabel = "FILE", description = "Writes a SARIF 2.1.0 report.")
  @Nullable Path sarif;

  @Option(names = "--junit-xml", paramLabel = "FILE", description = "Writes a JUnit XML report.")
  @Nullable Path junitXml;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "Stops a shell job that takes longer. By default 300; 0 for no limit.")
  int timeout = 300;

  @Mixin ShellOptions options;

  @Override
  public Integer call() {
    JUnitXml.clear(junitXml);
    if (timeout < 0) {
      throw new UsageException("--timeout takes a number that is 0 or more.");
    }
    CheckedFiles files = files();
    Map<Project, Set<Path>> projects = files.byProject();
    Launcher.require(hiveOf(projects.keySet()));
    options.check();
    HiveVersion hive = HiveVersion.installed();

    ProjectCheck.Options more =
        new ProjectCheck.Options(
            options::builderWithoutJars, options.jars, Duration.ofSeconds(timeout));
    List<CheckResult> parts = new ArrayList<>();
    projects.forEach(
        (project, wanted) ->
            parts.add(ProjectCheck.run(project, wanted, files.scriptsOf(project), more)));
    CheckResult result = CheckResult.of(parts);

    print(result, hive);
    if (junitXml != null) {
      JUnitXml.write(outcomes(result, hive), junitXml);
    }
    if (sarif != null) {
      write(sarif, Sarif.of(result, hive, projects.keySet().iterator().next().root()));
    }
    boolean fails = result.findings().stream().anyMatch(finding -> finding.fails(strict));
    return fails || result.compiled() == 0 ? ExitCode.FAILED : ExitCode.PASSED;
  }

  private CheckedFiles files() {
    CheckedFiles files;
    try {
      files = new CheckedFiles(paths, options.projects());
    } catch (BadFileException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    }
    if (files.byProject().isEmpty()) {
      throw new UsageException(
          "There is no script to check. Name a file, or see that skep.yaml lists it under 'scripts'"
              + " and not under 'ignore'.");
    }
    return files;
  }

  private HiveVersion hiveOf(Set<Project> projects) {
    if (options.hive != null) {
      try {
        return HiveVersion.named(options.hive);
      } catch (IllegalArgumentException e) {
        throw new UsageException(
            "--hive cannot be '%s': %s.".formatted(options.hive, e.getMessage()));
      }
    }
    List<HiveVersion> hives =
        projects.stream()
            .map(one -> one.hive().orElseGet(Launcher::defaultHive))
            .distinct()
            .toList();
    if (hives.size() > 1) {
      throw new UsageException(
          "These files belong to projects on different Hives, %s. Check one project at a time, or give --hive."
              .formatted(hives));
    }
    return hives.get(0);
  }

  private void print(CheckResult result, HiveVersion hive) {
    PrintWriter out = spec.commandLine().getOut();
    result.findings().forEach(finding -> out.println(finding + "\n"));
    long notChecked = result.count(Kind.NOT_CHECKED);
    out.println(
        "%s, %s%s. Hive %s compiled %s in %s."
            .formatted(
                count(result.count(Kind.ERROR), "error"),
                count(result.count(Kind.WARNING), "warning"),
                notChecked == 0 ? "" : ", " + notChecked + " not checked",
                hive.release(),
                count(result.compiled(), "statement"),
                count(result.files().size(), "file")));
    if (result.blocked() > 0) {
      out.println(
          count(result.blocked(), "more statement") + " cannot be checked until these are fixed.");
    }
    if (result.compiled() == 0 && result.findings().isEmpty()) {
      out.println(NOTHING);
    }
    out.flush();
  }

  private static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  /** Each file is one test case. Warnings that do not fail it are its output. */
  private List<Outcome> outcomes(CheckResult result, HiveVersion hive) {
    Map<Path, List<Finding>> byFile = new TreeMap<>();
    result.files().forEach(file -> byFile.put(file, new ArrayList<>()));
    for (Finding finding : result.findings()) {
      Path file = finding.file() == null ? Path.of(finding.name()) : finding.file();
      byFile.computeIfAbsent(file, any -> new ArrayList<>()).add(finding);
    }
    List<Outcome> outcomes = new ArrayList<>();
    byFile.forEach(
        (file, findings) -> {
          String failures = text(findings, true);
          if (failures.isEmpty() && result.compiled() == 0) {
            failures = NOTHING;
          } else if (failures.isEmpty() && result.blockedFiles().contains(file)) {
            failures = "Not all of this file was checked, because of an error in another file.";
          }
          Problem problem =
              failures.isEmpty() ? null : new Problem(Verdict.FAILED, "check", true, failures);
          String name = "compiles on Hive " + hive.release();
          outcomes.add(
              new Outcome(
                  file, name, Duration.ZERO, problem, text(findings, false), hive.release()));
        });
    return outcomes;
  }

  private String text(List<Finding> findings, boolean failing) {
    return findings.stream()
        .filter(finding -> finding.fails(strict) == failing)
        .map(Finding::toString)
        .collect(joining("\n\n"));
  }

  private static void write(Path report, String text) {
    try {
      Path folder = report.toAbsolutePath().resolveSibling("");
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      Files.writeString(report, text);
    } catch (IOException e) {
      throw new UsageException("Cannot write the report " + report + ": " + e);
    }
  }
}
