package dev.skep.maven;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.descriptor.PluginDescriptor;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.apache.maven.toolchain.Toolchain;
import org.apache.maven.toolchain.ToolchainManager;
import org.jspecify.annotations.Nullable;

/** What all goals share: the JVM that the tests get, and how to make it start quickly. */
@SuppressWarnings("NullAway.Init") // Maven sets the fields.
abstract class ForkingMojo extends AbstractMojo {

  /**
   * Tests are too short for the optimizing compiler to pay its way, and much of Hive's code runs
   * only at the start. An archive that the JVM refuses costs only time, so it need not say so.
   */
  static final List<String> QUICK_START =
      List.of(
          "-XX:TieredStopAtLevel=1",
          "-XX:CompileThresholdScaling=2",
          "-XX:+UnlockDiagnosticVMOptions",
          "-XX:ArchiveRelocationMode=0",
          "-Xlog:disable",
          "-Xlog:all=warning,cds*=off:stderr");

  static final String SERIAL_COLLECTOR = "-XX:+UseSerialGC";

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
    Toolchain jdk = toolchains.getToolchainFromBuildContext("jdk", session);
    String own = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    return new JavaCommand(jdk == null ? own : requireNonNullElse(jdk.findTool("java"), own));
  }

  /** The flag with which a JVM whose class path begins with these jars maps their classes. */
  Optional<String> archiveFlag(List<Path> jars) throws InterruptedException {
    String folder =
        cache == null ? System.getenv().getOrDefault("SKEP_CACHE", usualCache()) : cache;
    if (!classArchive || folder.isEmpty()) {
      return Optional.empty();
    }
    return new ClassArchives(project.getBasedir().toPath().resolve(folder), java(), getLog())
        .of(jars)
        .map(archive -> "-XX:SharedArchiveFile=" + archive);
  }

  /** A JVM refuses to start with two collectors, so the user's choice replaces ours. */
  static List<String> collectorUnlessIn(String usersFlags) {
    return usersFlags.matches("(?s).*-XX:\\+Use\\w+GC\\b.*")
        ? List.of()
        : List.of(SERIAL_COLLECTOR);
  }

  Path workFile(String name) {
    return Path.of(project.getBuild().getDirectory(), "skep", name);
  }

  private static String usualCache() {
    String caches = System.getenv().getOrDefault("XDG_CACHE_HOME", "");
    return (caches.isEmpty() ? System.getProperty("user.home") + "/.cache" : caches) + "/skep";
  }
}
