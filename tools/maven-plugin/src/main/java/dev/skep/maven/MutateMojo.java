package dev.skep.maven;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.jspecify.annotations.Nullable;

/**
 * Plants mistakes in the project's scripts as {@code skep mutate} does, and shows those that
 * neither its Java tests nor its YAML tests notice. The tests must have been compiled.
 */
@Mojo(
    name = "mutate",
    defaultPhase = LifecyclePhase.VERIFY,
    requiresDependencyResolution = ResolutionScope.TEST,
    threadSafe = true)
@SuppressWarnings("NullAway.Init") // Maven sets the fields.
public final class MutateMojo extends CommandMojo {

  /** The JUnit Platform for a project that has only JUnit 4. */
  private static final String PLATFORM = "1.14.5";

  /** Fails the build if the tests notice a smaller percentage of the mistakes. */
  @Parameter(property = "mutate.minScore")
  @Nullable String minScore;

  /** Mutates only the lines that have changed since this Git branch, tag or commit. */
  @Parameter(property = "mutate.since")
  @Nullable String since;

  /** The folder for the reports. */
  @Parameter(property = "mutate.report", defaultValue = "${project.build.directory}/skep-report")
  String report;

  @Override
  void run()
      throws IOException, InterruptedException, MojoExecutionException, MojoFailureException {
    if (hasOnlyModules()) {
      return;
    }
    List<String> arguments = new ArrayList<>(List.of("--report=" + report));
    Stream.ofNullable(minScore).forEach(score -> arguments.add("--min-score=" + score));
    Stream.ofNullable(since).forEach(reference -> arguments.add("--since=" + reference));
    List<String> flags = new ArrayList<>();
    if (projectsSkep().isPresent()) {
      Path classes = Path.of(project.getBuild().getTestOutputDirectory());
      if (Files.isDirectory(classes)) {
        arguments.add("--test-classes=" + classes);
      }
      // Java tests may hand Hive a temporary folder, as they do under Surefire.
      flags.add("-Ddev.skep.writeInTemporaryFolders=true");
      flags.add(classPathArgument(javaTestsClassPath()));
    } else {
      flags.addAll(yamlTestsClassPath());
    }
    arguments.addAll(testArguments());
    File result = project.getBasedir().toPath().resolve(report).resolve("mutation.json").toFile();
    long before = result.lastModified();
    int exit = runCommand("mutate", flags, arguments);
    // A JVM that mutates nothing can exit with 0 too. That is right only if no line has changed.
    if (exit != 0 || (since == null && result.lastModified() == before)) {
      throw new MojoFailureException("Mutation testing has failed. See above for the reason.");
    }
  }

  /** The class path that Surefire gives the tests, and after it what they lack for the command. */
  private List<Path> javaTestsClassPath() throws MojoExecutionException {
    Map<String, Artifact> own = project.getArtifactMap();
    Artifact commons = own.get("org.junit.platform:junit-platform-commons");
    String platform = commons == null ? PLATFORM : commons.getVersion();
    String engines = platform.replaceFirst("^1\\.", "5.");
    List<String> wanted =
        new ArrayList<>(List.of("org.junit.platform:junit-platform-launcher:" + platform));
    if (own.containsKey("org.junit.jupiter:junit-jupiter-api")) {
      wanted.add("org.junit.jupiter:junit-jupiter-engine:" + engines);
    }
    if (own.containsKey("junit:junit")) {
      wanted.add("org.junit.vintage:junit-vintage-engine:" + engines);
    }
    wanted.add("org.junit.platform:junit-platform-engine:" + platform);
    wanted.add(skep("skep-command"));

    List<Path> classPath = new ArrayList<>(ownClasses());
    project.getArtifacts().stream()
        .filter(jar -> jar.getArtifactHandler().isAddedToClasspath())
        .forEach(jar -> classPath.add(jar.getFile().toPath()));
    resolve(wanted).stream()
        .filter(jar -> !own.containsKey(jar.getGroupId() + ":" + jar.getArtifactId()))
        .forEach(jar -> classPath.add(jar.getFile().toPath()));
    return classPath;
  }
}
