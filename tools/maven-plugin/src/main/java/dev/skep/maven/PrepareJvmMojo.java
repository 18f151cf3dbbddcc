package dev.skep.maven;

import dev.skep.cli.launch.ClassArchive;
import dev.skep.cli.launch.JavaCommand;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/**
 * Makes Hive start quickly in Surefire's JVM. It adds flags to the property {@code argLine}: those
 * that suit short tests, and a class-data archive of the project's jars.
 */
@Mojo(
    name = "prepare-jvm",
    defaultPhase = LifecyclePhase.PROCESS_TEST_CLASSES,
    requiresDependencyResolution = ResolutionScope.TEST,
    threadSafe = true)
public final class PrepareJvmMojo extends ForkingMojo {
  private static final String ARG_LINE = "argLine";

  /** An agent adds this module to the JVM. */
  private static final String AS_WITH_AN_AGENT = " --add-modules=java.instrument";

  @Override
  void run() throws IOException, InterruptedException {
    if (projectsSkep().isEmpty()) {
      getLog().info("Nothing to prepare: the project depends on none of Skep's Hives.");
      return;
    }
    Properties properties = project.getProperties();
    String earlier = properties.getProperty(ARG_LINE, "");
    String configured =
        surefireParameter(ARG_LINE)
            .map(Xpp3Dom::getValue)
            .filter(Objects::nonNull)
            .reduce((first, last) -> last)
            .orElse("@{argLine}");
    if (!configured.contains("{argLine}") || session.getUserProperties().containsKey(ARG_LINE)) {
      getLog()
          .warn(
              "Surefire has an argLine of its own, so Hive will start slowly. Put that in the project's property argLine, or begin it with @{argLine}.");
      return;
    }
    String usersFlags = earlier + " " + configured;
    List<String> flags = quickStartFlags(usersFlags);
    List<Path> jars = jarsToArchive();
    List<String> archive =
        jars.isEmpty() ? List.of() : archiveFlags(jars, usersFlags + AS_WITH_AN_AGENT, training());
    if (!archive.isEmpty()) {
      flags.addAll(JavaCommand.classPath(jars));
      flags.add("-javaagent:" + plugin.getPluginArtifact().getFile());
      // Surefire then hands over its class path in a variable, where the agent finds it.
      properties.setProperty("surefire.useManifestOnlyJar", "false");
    }
    String files =
        Stream.concat(
                Stream.of(JavaCommand.flagFile(workFile("surefire.flags"), flags)),
                archive.stream())
            .map(file -> '"' + file + "\" ")
            .collect(Collectors.joining());
    properties.setProperty(ARG_LINE, (files + earlier).strip());
  }

  /** An archive with profiles learns from further runs which methods a warm test needs compiled. */
  private List<String> training() throws IOException, InterruptedException {
    return List.of(
        "dev.skep.internal.engine.TrainingRun",
        "tez",
        ClassArchive.hasProfiles(java()) ? "30" : "1");
  }

  /**
   * An archive holds only for jars at the start of the class path, where Surefire puts the
   * project's folders. So the JVM starts with the jars alone, and an agent adds the rest.
   */
  private List<Path> jarsToArchive() throws IOException {
    Set<String> modules =
        session.getProjects().stream()
            .map(module -> module.getGroupId() + ":" + module.getArtifactId())
            .collect(Collectors.toSet());
    List<Path> jars = new ArrayList<>();
    List<Path> own = new ArrayList<>();
    own.add(Path.of(project.getBuild().getTestOutputDirectory()));
    own.add(Path.of(project.getBuild().getOutputDirectory()));
    for (Artifact artifact : project.getArtifacts()) {
      if (artifact.getArtifactHandler().isAddedToClasspath()) {
        // The jar of another module is new in each build, and would call for a new archive.
        boolean isModule = modules.contains(artifact.getGroupId() + ":" + artifact.getArtifactId());
        (isModule ? own : jars).add(artifact.getFile().toPath());
      }
    }
    Optional<String> hidden = HiddenFiles.first(own, jars);
    if (hidden.isPresent()) {
      getLog()
          .warn(
              "Hive will start slowly. A class-data archive needs the jars first on the class path, and there "
                  + hidden.get());
      return List.of();
    }
    return jars;
  }
}
