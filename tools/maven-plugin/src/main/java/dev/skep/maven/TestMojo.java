package dev.skep.maven;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.jspecify.annotations.Nullable;

/** Runs the project's YAML tests as {@code skep test} does, with its classes and dependencies. */
@Mojo(
    name = "test",
    defaultPhase = LifecyclePhase.TEST,
    requiresDependencyResolution = ResolutionScope.TEST,
    threadSafe = true)
@SuppressWarnings("NullAway.Init") // Maven sets the fields.
public final class TestMojo extends CommandMojo {

  /** Runs only one of several equal parts of the tests, such as 2/4. */
  @Parameter(property = "yaml.shard")
  @Nullable String shard;

  /** Runs each passing test again, with its rows in other orders and with other plans. */
  @Parameter(property = "yaml.vary")
  boolean vary;

  /** The folder for the JUnit XML report. */
  @Parameter(defaultValue = "${project.build.directory}/surefire-reports")
  String reportsDirectory;

  /** Lets the build go on after a failed test. */
  @Parameter(property = "maven.test.failure.ignore")
  boolean testFailureIgnore;

  @Override
  void run()
      throws IOException, InterruptedException, MojoExecutionException, MojoFailureException {
    Path folder = project.getBasedir().toPath();
    if (hasOnlyModules()) {
      return;
    }
    Path report =
        folder
            .resolve(reportsDirectory)
            .resolve("TEST-skep-" + execution.getExecutionId() + ".xml");
    Files.deleteIfExists(report);

    List<String> arguments = new ArrayList<>(List.of("--junit-xml=" + report));
    Stream.ofNullable(shard).forEach(part -> arguments.add("--shard=" + part));
    if (vary) {
      arguments.add("--vary");
    }
    arguments.addAll(testArguments());
    int exit = runCommand("test", yamlTestsClassPath(), arguments);

    // A JVM that runs no test can exit with 1 or, as after --help, with 0. It writes no report.
    boolean ran = Files.exists(report);
    boolean failed = ran && exit == 1;
    if (failed && testFailureIgnore) {
      getLog().error("There are failed YAML tests.");
    } else if (failed) {
      throw new MojoFailureException("There are failed YAML tests. See above, or " + report);
    } else if (!ran || exit != 0) {
      throw new MojoFailureException("Not all YAML tests could run. See above for the reason.");
    }
  }
}
