package dev.skep.maven;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.apache.maven.artifact.Artifact;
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

  /** The plugin brings its own Hive, so the project's copy and all that it brings are left out. */
  private static final List<String> BRINGING_HIVE =
      List.of("org.apache.hive:hive-exec:", "dev.skep:skep-core:", "dev.skep:skep-hive3:");

  /** Test files, or folders to search. By default, src. */
  @Parameter(property = "yaml.paths")
  List<String> paths = List.of();

  /** 3.1 or 4.0. By default 4.0, unless the project depends on Hive 3. */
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

  boolean hasOnlyModules() {
    boolean isEmpty =
        paths.isEmpty()
            && !project.getModules().isEmpty()
            && !Files.exists(project.getBasedir().toPath().resolve("src"));
    if (isEmpty) {
      getLog().info("This project has only modules, and no tests of its own.");
    }
    return isEmpty;
  }

  /** Runs one of the command's subcommands, and returns its exit code. */
  int runCommand(String name, List<String> goalsFlags, List<String> arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(JavaCommand.flagFile(workFile(name + ".flags"), flags(goalsFlags)));
    command.addAll(List.of("dev.skep.cli.Skep", name));
    command.addAll(arguments);
    Stream.ofNullable(filter).forEach(text -> command.add("--filter=" + text));
    Stream.ofNullable(jobs).forEach(count -> command.add("--jobs=" + count));
    command.addAll(options);
    command.add("--");
    command.addAll(paths.isEmpty() ? List.of("src") : paths);
    return java().run(project.getBasedir().toPath(), command, getLog()::info);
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
  List<String> yamlTestsClassPath() throws InterruptedException, MojoExecutionException {
    List<org.eclipse.aether.artifact.Artifact> skep = resolve(List.of(command()));
    List<Path> classPath =
        new ArrayList<>(skep.stream().map(jar -> jar.getFile().toPath()).toList());
    List<String> flags = new ArrayList<>();
    archiveFlag(classPath).ifPresent(flags::add);

    Set<String> present =
        skep.stream()
            .map(jar -> jar.getGroupId() + ":" + jar.getArtifactId())
            .collect(Collectors.toSet());
    classPath.addAll(ownClasses());
    project.getArtifacts().stream()
        .filter(jar -> jar.getArtifactHandler().isAddedToClasspath() && !comesWithHive(jar))
        .filter(jar -> !present.contains(jar.getGroupId() + ":" + jar.getArtifactId()))
        .forEach(jar -> classPath.add(jar.getFile().toPath()));
    flags.addAll(JavaCommand.classPath(classPath));
    return flags;
  }

  private List<String> flags(List<String> goalsFlags) {
    List<String> flags = new ArrayList<>(QUICK_START);
    flags.addAll(collectorUnlessIn(jvmFlags));
    flags.add("-Dfile.encoding=UTF-8");
    flags.addAll(goalsFlags);

    session
        .getUserProperties()
        .forEach(
            (key, value) -> {
              if (key.toString().matches("skep\\..*|hiveconf_.*|commandShellEmulator")) {
                flags.add("-D" + key + "=" + value);
              }
            });
    Stream.of(jvmFlags.split("\\s+", -1)).filter(flag -> !flag.isEmpty()).forEach(flags::add);
    return flags;
  }

  private static boolean comesWithHive(Artifact jar) {
    return jar.getDependencyTrail().stream()
        .anyMatch(step -> BRINGING_HIVE.stream().anyMatch(step::startsWith));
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

  /** The coordinates of the command, for the project's version of Hive. */
  String command() throws MojoExecutionException {
    return "dev.skep:" + artifactId() + ":" + plugin.getVersion();
  }

  private String artifactId() throws MojoExecutionException {
    Artifact projects = project.getArtifactMap().get("org.apache.hive:hive-exec");
    boolean builtForThree = projects != null && projects.getVersion().startsWith("3.");
    return switch (hive != null ? hive : builtForThree ? "3.1" : "4.0") {
      case "3.1" -> "skep-cli-hive3";
      case "4.0" -> "skep-cli";
      default ->
          throw new MojoExecutionException(
              "hive cannot be '" + hive + "': Skep runs Hive 3.1 and 4.0.");
    };
  }
}
