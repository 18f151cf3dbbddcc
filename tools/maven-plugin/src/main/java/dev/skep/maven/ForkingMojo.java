package dev.skep.maven;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.cli.launch.ClassArchive;
import dev.skep.cli.launch.JavaCommand;
import dev.skep.internal.hive.HiveVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.descriptor.PluginDescriptor;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.apache.maven.toolchain.ToolchainManager;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.jspecify.annotations.Nullable;

/** What all goals share: the JVM that the tests get, and how to make it start quickly. */
@SuppressWarnings("NullAway.Init") // Maven sets the fields.
abstract class ForkingMojo extends AbstractMojo {

  /** The java program for the tests. By default, that of the toolchain, or else Maven's own. */
  @Parameter(property = "jvm")
  @Nullable String jvm;

  /** Whether to make and use a class-data archive. That pays only where the cache is kept. */
  @Parameter(property = "classArchive", defaultValue = "true")
  boolean classArchive;

  /** The folder of the archives. By default, the one that the skep command uses. */
  @Parameter @Nullable String cache;

  /** Skips this goal, as it does Surefire. */
  @Parameter(property = "skipTests")
  boolean skipTests;

  /** Skips this goal too. */
  @Parameter(property = "maven.test.skip")
  boolean skip;

  @Parameter(defaultValue = "${project}", readonly = true)
  MavenProject project;

  @Parameter(defaultValue = "${session}", readonly = true)
  MavenSession session;

  @Parameter(defaultValue = "${plugin}", readonly = true)
  PluginDescriptor plugin;

  @Inject ToolchainManager toolchains;

  @Override
  public final void execute() throws MojoExecutionException, MojoFailureException {
    if (skip || skipTests) {
      getLog().info("Tests are skipped.");
      return;
    }
    try {
      run();
    } catch (IOException e) {
      throw new MojoExecutionException(e.toString(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new MojoExecutionException("Interrupted", e);
    }
  }

  abstract void run()
      throws IOException, InterruptedException, MojoExecutionException, MojoFailureException;

  JavaCommand java() {
    if (jvm != null) {
      return new JavaCommand(jvm);
    }
    return Optional.ofNullable(toolchains.getToolchainFromBuildContext("jdk", session))
        .map(jdk -> jdk.findTool("java"))
        .map(JavaCommand::new)
        .orElseGet(JavaCommand::own);
  }

  /**
   * The flags with which a JVM whose class path begins with these jars maps their classes. There
   * are none if no archive is wanted, or none can be made.
   *
   * @param laterFlags the other flags of the JVMs that will use the archive
   */
  List<String> archiveFlags(List<Path> jars, String laterFlags, List<String> training)
      throws InterruptedException {
    String name = cache == null ? System.getenv().getOrDefault("SKEP_CACHE", usualCache()) : cache;
    if (!classArchive || name.isEmpty()) {
      return List.of();
    }
    Path folder = project.getBasedir().toPath().resolve(name);
    try {
      if (!ClassArchive.suits(java(), laterFlags)) {
        return List.of();
      }
      List<String> modules = ClassArchive.moduleFlags(laterFlags);
      List<Object> stamps = new ArrayList<>();
      for (Path jar : jars) {
        stamps.add(List.of(Files.size(jar), Files.getLastModifiedTime(jar)));
      }
      String use = digest(List.of(java().build(), folder, jars, modules, training));
      Path file =
          Files.createDirectories(folder).resolve("skep-" + use + "-" + digest(stamps) + ".flags");
      if (!file.toFile().setLastModified(System.currentTimeMillis()) && !Files.exists(file)) {
        List<String> flags = new ArrayList<>(JavaCommand.classPath(jars));
        flags.addAll(modules);
        new ClassArchive(file).make(java(), flags, training, getLog()::info);
      }
      return Files.size(file) > 0 ? List.of("@" + file) : List.of();
    } catch (IOException e) {
      getLog()
          .warn(
              "Hive will start slowly, as no class-data archive can be kept in "
                  + folder
                  + ": "
                  + e);
      return List.of();
    }
  }

  /** The flags that suit short tests. A JVM refuses two collectors, so the user's replaces ours. */
  static List<String> quickStartFlags(String usersFlags) throws IOException {
    List<String> flags = new ArrayList<>(JavaCommand.quickStartFlags());
    if (!usersFlags.matches("(?s).*-XX:\\+Use\\w+GC\\b.*")) {
      flags.add(JavaCommand.SERIAL_COLLECTOR);
    }
    return flags;
  }

  /** A parameter of Surefire: its value for the whole plugin, and then for its usual execution. */
  Stream<Xpp3Dom> surefireParameter(String name) {
    return Stream.ofNullable(project.getPlugin("org.apache.maven.plugins:maven-surefire-plugin"))
        .flatMap(surefire -> Stream.of(surefire, surefire.getExecutionsAsMap().get("default-test")))
        .flatMap(part -> Stream.ofNullable(part == null ? null : (Xpp3Dom) part.getConfiguration()))
        .flatMap(configuration -> Stream.ofNullable(configuration.getChild(name)));
  }

  /** The Hive whose artifact of Skep the project depends on. */
  Optional<HiveVersion> projectsSkep() {
    return HiveVersion.all().stream()
        .filter(hive -> project.getArtifactMap().containsKey("dev.skep:" + hive.artifact()))
        .findFirst();
  }

  Path workFile(String name) {
    return Path.of(project.getBuild().getDirectory(), "skep", name);
  }

  private static String digest(List<Object> facts) {
    return UUID.nameUUIDFromBytes(facts.toString().getBytes(UTF_8)).toString().replace("-", "");
  }

  private static String usualCache() {
    String caches = System.getenv().getOrDefault("XDG_CACHE_HOME", "");
    return (caches.isEmpty() ? System.getProperty("user.home") + "/.cache" : caches) + "/skep";
  }
}
