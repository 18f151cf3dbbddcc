package dev.skep.maven;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Has Hive compile the project's scripts as {@code skep check} does, with the project's UDFs. */
@Mojo(
    name = "check",
    defaultPhase = LifecyclePhase.TEST,
    requiresDependencyResolution = ResolutionScope.TEST,
    threadSafe = true)
public final class CheckMojo extends CommandMojo {

  /** Fails the build for a warning too. */
  @Parameter(property = "check.strict")
  boolean strict;

  @Override
  void run()
      throws IOException, InterruptedException, MojoExecutionException, MojoFailureException {
    if (hasOnlyModules()) {
      return;
    }
    Path report = workFile("check-" + execution.getExecutionId() + ".sarif");
    Files.deleteIfExists(report);
    List<String> arguments = new ArrayList<>(List.of("--sarif=" + report));
    if (strict) {
      arguments.add("--strict");
    }
    arguments.addAll(pathArguments());
    if (runCommand("check", yamlTestsClassPath(), arguments) != 0 || !Files.exists(report)) {
      throw new MojoFailureException("The scripts have not passed the check. See above.");
    }
  }

  /** Scripts are less bound to {@code src} than tests, and skep.yaml can list them. */
  @Override
  String defaultPath() {
    return ".";
  }
}
