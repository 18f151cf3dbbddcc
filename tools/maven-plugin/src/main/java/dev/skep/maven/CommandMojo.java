package dev.skep.maven;

import dev.skep.cli.launch.ClassArchive;
import dev.skep.cli.launch.JavaCommand;
import dev.skep.internal.files.ProjectFiles;
import dev.skep.internal.hive.HiveVersion;
import dev.skep.yaml.internal.format.Projects;
import dev.skep.yaml.internal.format.TestFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugins.annotations.Parameter;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.resolution.ArtifactResult;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.resolution.DependencyResolutionException;
import org.jspecify.annotations.Nullable;

/** A goal that runs the {@code skep} command on the project's tests. */
@SuppressWarnings("NullAway.Init") // Maven sets the fields.
abstract class CommandMojo extends ForkingMojo {

  /** The properties on Maven's command line that Skep, Hive or HiveRunner's settings read. */
  private static final String READ_BY_TESTS =
      "(skep|hive)\\..*|hiveconf_.*|commandShellEmulator|enableTimeout|timeout(Seconds|Retries)|user\\.timezone";

  /** Files, or folders to search. By default, src for tests and the whole project for scripts. */
  @Parameter(property = "yaml.paths")
  List<String> paths = List.of();

  /**
   * The version of Hive. By default that of skep.yaml, or else of the dependencies, or else 4.0.
   */
  @Parameter(property = "yaml.hive")
  @Nullable String hive;

  /** Runs only the tests with this text in their name, in any letter case. */
  @Parameter(property = "yaml.filter")
  @Nullable String filter;

  /** The number of worker processes. By default, as many as are worthwhile. */
  @Parameter(property = "yaml.jobs")
  @Nullable Integer jobs;

  /** More options of the command, such as {@code --hivevar=day=2024-02-29}. */
  @Parameter List<String> options = List.of();

  /** More flags for the JVMs, such as {@code -Xmx4g}. */
  @Parameter(property = "yaml.jvmFlags", defaultValue = "${env.SKEP_OPTS}")
  String jvmFlags = "";

  @Inject RepositorySystem repositories;

  @Parameter(defaultValue = "${mojoExecution}", readonly = true)
  MojoExecution execution;

  /** Whether this is a parent without sources, which leaves the goal to its modules. */
  boolean hasOnlyModules() {
    boolean leftToModules =
        execution.getSource() == MojoExecution.Source.CLI
            ? session.getProjects().size() > 1
            : execution.getPlugin().isInherited()
                && execution.getPlugin().getExecutions().stream()
                    .allMatch(PluginExecution::isInherited);
    boolean isEmpty =
        leftToModules
            && paths.isEmpty()
            && !project.getModules().isEmpty()
            && !Files.exists(project.getBasedir().toPath().resolve("src"));
    if (isEmpty) {
      getLog().info("This project has only modules, and no tests of its own.");
    }
    return isEmpty;
  }

  /** The arguments that choose tests and run them, which come last. */
  List<String> testArguments() {
    List<String> arguments = new ArrayList<>();
    Stream.ofNullable(filter).forEach(text -> arguments.add("--filter=" + text));
    Stream.ofNullable(jobs).forEach(count -> arguments.add("--jobs=" + count));
    arguments.addAll(pathArguments());
    return arguments;
  }

  /** The arguments that every subcommand takes, which come last. */
  List<String> pathArguments() {
    List<String> arguments = new ArrayList<>(options);
    Stream.ofNullable(hive).forEach(number -> arguments.add("--hive=" + number));
    arguments.add("--");
    arguments.addAll(searched());
    return arguments;
  }

  /** Runs one of the command's subcommands, and returns its exit code. */
  int runCommand(String name, List<String> javaArguments, List<String> arguments)
      throws IOException, InterruptedException {
    if (Files.isDirectory(Path.of(project.getBuild().getSourceDirectory()))
        && !Files.isDirectory(Path.of(project.getBuild().getOutputDirectory()))) {
      getLog()
          .warn(
              "The project has not been compiled, so Hive will not find its UDFs. Run mvn test-compile skep:"
                  + name);
    }
    List<String> command = new ArrayList<>();
    command.add(JavaCommand.flagFile(workFile(name + ".flags"), flags()));
    command.addAll(javaArguments);
    command.addAll(List.of("dev.skep.cli.Skep", name));
    command.addAll(arguments);
    return java().run(project.getBasedir().toPath(), command, getLog()::info);
  }

  String classPathArgument(List<Path> entries) throws IOException {
    return JavaCommand.flagFile(
        workFile(execution.getGoal() + ".classpath"), JavaCommand.classPath(entries));
  }

  List<Path> ownClasses() {
    return List.of(
        Path.of(project.getBuild().getTestOutputDirectory()),
        Path.of(project.getBuild().getOutputDirectory()));
  }

  /**
   * The flags for a class path on which Hive's jars come before the project's classes, as they do
   * in production.
   */
  List<String> yamlTestsClassPath()
      throws IOException, InterruptedException, MojoExecutionException {
    List<org.eclipse.aether.artifact.Artifact> skep =
        resolve(List.of(skep(chosenHive().artifact()), skep("skep-command")));
    List<Path> classPath =
        new ArrayList<>(skep.stream().map(jar -> jar.getFile().toPath()).toList());
    List<String> flags =
        new ArrayList<>(archiveFlags(classPath, jvmFlags, ClassArchive.COMMAND_TRAINING));

    Set<String> present =
        skep.stream()
            .map(jar -> jar.getGroupId() + ":" + jar.getArtifactId())
            .collect(Collectors.toSet());
    classPath.addAll(ownClasses());
    project.getArtifacts().stream()
        .filter(jar -> jar.getArtifactHandler().isAddedToClasspath() && !comesWithHive(jar))
        .filter(jar -> !present.contains(jar.getGroupId() + ":" + jar.getArtifactId()))
        .forEach(jar -> classPath.add(jar.getFile().toPath()));
    flags.add(classPathArgument(classPath));
    return flags;
  }

  /** Every goal gives the tests the system properties that they would get from Surefire. */
  private List<String> flags() throws IOException {
    List<String> flags = quickStartFlags(jvmFlags);
    flags.add("-Dfile.encoding=UTF-8");
    surefireParameter("systemPropertyVariables")
        .flatMap(properties -> Stream.of(properties.getChildren()))
        .forEach(
            one -> flags.add("-D" + one.getName() + "=" + Objects.toString(one.getValue(), "")));
    session.getUserProperties().entrySet().stream()
        .filter(one -> one.getKey().toString().matches(READ_BY_TESTS))
        .forEach(one -> flags.add("-D" + one.getKey() + "=" + one.getValue()));
    Stream.of(jvmFlags.split("\\s+", -1)).filter(flag -> !flag.isEmpty()).forEach(flags::add);
    return flags;
  }

  /** The plugin brings its own Hive, so the project's copy and all that it brings are left out. */
  private static boolean comesWithHive(Artifact jar) {
    List<String> hives = new ArrayList<>(List.of("org.apache.hive:hive-exec:"));
    HiveVersion.all().forEach(hive -> hives.add("dev.skep:" + hive.artifact() + ":"));
    return jar.getDependencyTrail().stream()
        .anyMatch(step -> hives.stream().anyMatch(step::startsWith));
  }

  /** Resolves jars apart from the project, so that none of its versions displaces Hive's. */
  List<org.eclipse.aether.artifact.Artifact> resolve(List<String> coordinates)
      throws MojoExecutionException {
    CollectRequest graph = new CollectRequest();
    coordinates.forEach(
        one -> graph.addDependency(new Dependency(new DefaultArtifact(one), "runtime")));
    graph.setRepositories(project.getRemoteProjectRepositories());
    try {
      return repositories
          .resolveDependencies(session.getRepositorySession(), new DependencyRequest(graph, null))
          .getArtifactResults()
          .stream()
          .map(ArtifactResult::getArtifact)
          .filter(artifact -> artifact.getExtension().equals("jar"))
          .toList();
    } catch (DependencyResolutionException e) {
      throw new MojoExecutionException("Cannot resolve " + coordinates + ": " + e.getMessage(), e);
    }
  }

  /** The coordinates of one of Skep's artifacts. */
  String skep(String artifact) {
    return "dev.skep:" + artifact + ":" + plugin.getVersion();
  }

  /** The folder to search if the user names none. */
  String defaultPath() {
    return "src";
  }

  private List<String> searched() {
    return paths.isEmpty() ? List.of(defaultPath()) : paths;
  }

  /**
   * The Hive that a skep.yaml names: that of the first path, or else that of its first test, or in
   * a folder with no tests the first skep.yaml.
   */
  private Optional<HiveVersion> projectFilesHive() {
    Path first = project.getBasedir().toPath().resolve(searched().get(0));
    return Projects.hiveFor(first)
        .or(
            () ->
                firstBelow(first, TestFiles::isTest)
                    .or(() -> firstBelow(first, CommandMojo::isProjectFile))
                    .flatMap(Projects::hiveFor));
  }

  private static Optional<Path> firstBelow(Path path, Predicate<Path> wanted) {
    return Files.isDirectory(path)
        ? ProjectFiles.below(path, wanted).stream().findFirst()
        : Optional.empty();
  }

  private static boolean isProjectFile(Path file) {
    return Projects.FILE_NAMES.stream().anyMatch(file::endsWith);
  }

  private HiveVersion chosenHive()
      throws IOException, InterruptedException, MojoExecutionException {
    try {
      HiveVersion chosen =
          hive != null
              ? HiveVersion.named(hive)
              : projectFilesHive()
                  .or(this::projectsSkep)
                  .or(this::projectsHiveExec)
                  .orElseGet(HiveVersion::byDefault);
      chosen.requireJava(java().release());
      return chosen;
    } catch (RuntimeException e) {
      throw new MojoExecutionException("Cannot choose a Hive. " + e.getMessage(), e);
    }
  }

  /** The Hive against which the project compiles its UDFs. Any 3.x counts as 3.1. */
  private Optional<HiveVersion> projectsHiveExec() {
    return Optional.ofNullable(project.getArtifactMap().get("org.apache.hive:hive-exec"))
        .map(jar -> jar.getVersion().replaceFirst("^3\\..*", "3.1."))
        .flatMap(
            release ->
                HiveVersion.all().stream()
                    .filter(hive -> release.startsWith(hive + "."))
                    .findFirst());
  }
}
