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
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.resolution.ArtifactResult;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.resolution.DependencyResolutionException;
import org.jspecify.annotations.Nullable;

/** Runs the project's YAML tests as {@code skep test} does, with its classes and dependencies. */
@Mojo(
    name = "test",
    defaultPhase = LifecyclePhase.TEST,
    requiresDependencyResolution = ResolutionScope.TEST,
    threadSafe = true)
@SuppressWarnings("NullAway.Init") // Maven sets the fields.
public final class TestMojo extends ForkingMojo {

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

  /** Runs only one of several equal parts of the tests, such as 2/4. */
  @Parameter(property = "yaml.shard")
  @Nullable String shard;

  /** The number of worker processes. By default, as many as are worthwhile. */
  @Parameter(property = "yaml.jobs")
  @Nullable Integer jobs;

  /** More options of {@code skep test}, such as {@code --hivevar=day=2024-02-29}. */
  @Parameter List<String> options = List.of();

  /** More flags for the JVMs, such as {@code -Xmx4g}. */
  @Parameter(property = "yaml.jvmFlags", defaultValue = "${env.SKEP_OPTS}")
  String jvmFlags = "";

  /** The folder for the JUnit XML report. */
  @Parameter(defaultValue = "${project.build.directory}/surefire-reports")
  String reportsDirectory;

  /** Lets the build go on after a failed test. */
  @Parameter(property = "maven.test.failure.ignore")
  boolean testFailureIgnore;

  @Parameter(defaultValue = "${mojoExecution}", readonly = true)
  MojoExecution execution;

  @Inject RepositorySystem repositories;

  @Override
  void run()
      throws IOException, InterruptedException, MojoExecutionException, MojoFailureException {
    Path folder = project.getBasedir().toPath();
    if (paths.isEmpty()
        && !project.getModules().isEmpty()
        && !Files.exists(folder.resolve("src"))) {
      getLog().info("This project has only modules, and no tests of its own.");
      return;
    }
    Path report =
        folder
            .resolve(reportsDirectory)
            .resolve("TEST-skep-" + execution.getExecutionId() + ".xml");
    Files.deleteIfExists(report);

    List<String> command = new ArrayList<>();
    command.add(JavaCommand.flagFile(workFile("test.flags"), flags()));
    command.addAll(List.of("dev.skep.cli.Skep", "test", "--junit-xml=" + report));
    Stream.ofNullable(filter).forEach(text -> command.add("--filter=" + text));
    Stream.ofNullable(shard).forEach(part -> command.add("--shard=" + part));
    Stream.ofNullable(jobs).forEach(count -> command.add("--jobs=" + count));
    command.addAll(options);
    command.add("--");
    command.addAll(paths.isEmpty() ? List.of("src") : paths);
    int exit = java().run(folder, command, getLog()::info);

    // The JVM also exits with 1 when it cannot start, and then there is no report.
    boolean failed = exit == 1 && Files.exists(report);
    if (failed && testFailureIgnore) {
      getLog().error("There are failed YAML tests.");
    } else if (failed) {
      throw new MojoFailureException("There are failed YAML tests. See above, or " + report);
    } else if (exit != 0) {
      throw new MojoFailureException("Not all YAML tests could run. See above for the reason.");
    }
  }

  /** Hive's jars come before the project's classes, as they do in production. */
  private List<String> flags() throws InterruptedException, MojoExecutionException {
    List<org.eclipse.aether.artifact.Artifact> skep = resolveSkep();
    List<Path> classPath =
        new ArrayList<>(skep.stream().map(jar -> jar.getFile().toPath()).toList());
    List<String> flags = new ArrayList<>(QUICK_START);
    flags.addAll(collectorUnlessIn(jvmFlags));
    flags.add("-Dfile.encoding=UTF-8");
    archiveFlag(classPath).ifPresent(flags::add);

    Set<String> present =
        skep.stream()
            .map(jar -> jar.getGroupId() + ":" + jar.getArtifactId())
            .collect(Collectors.toSet());
    classPath.add(Path.of(project.getBuild().getTestOutputDirectory()));
    classPath.add(Path.of(project.getBuild().getOutputDirectory()));
    project.getArtifacts().stream()
        .filter(jar -> jar.getArtifactHandler().isAddedToClasspath() && !comesWithHive(jar))
        .filter(jar -> !present.contains(jar.getGroupId() + ":" + jar.getArtifactId()))
        .forEach(jar -> classPath.add(jar.getFile().toPath()));
    flags.addAll(JavaCommand.classPath(classPath));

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

  /** Resolves the command apart from the project, so that none of its versions displaces Hive's. */
  private List<org.eclipse.aether.artifact.Artifact> resolveSkep() throws MojoExecutionException {
    String coordinates = "dev.skep:" + artifactId() + ":" + plugin.getVersion();
    CollectRequest graph = new CollectRequest();
    graph.addDependency(new Dependency(new DefaultArtifact(coordinates), "runtime"));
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
