package dev.skep.yaml;

import com.klarna.hiverunner.HiveShell;
import dev.skep.internal.hive.HiveVersion;
import dev.skep.script.Script;
import dev.skep.yaml.internal.format.Project;
import dev.skep.yaml.internal.format.Projects;
import dev.skep.yaml.internal.format.TestFiles;
import dev.skep.yaml.internal.format.YamlTest;
import dev.skep.yaml.internal.run.TestRun;
import java.nio.file.Path;
import java.util.List;

/**
 * Gives a Java test the schema and the defaults of a {@code skep.yaml}.
 *
 * <pre>{@code
 * static final SkepProject PROJECT = SkepProject.find();
 *
 * PROJECT.builder().run(shell -> shell.execute(Path.of("etl/sales.hql")));
 * }</pre>
 *
 * <p>The project's {@code given} and {@code run} are for YAML tests only.
 */
public final class SkepProject {
  private final YamlTest defaults;

  private SkepProject(YamlTest defaults) {
    this.defaults = defaults;
  }

  /** As {@link #find(Path)}, from the working folder. */
  public static SkepProject find() {
    return find(Path.of(""));
  }

  /**
   * Reads the nearest {@code skep.yaml} at or above a file or folder, up to the repository's root.
   *
   * @throws IllegalArgumentException if there is none, if it has a mistake, or if it names another
   *     Hive than the one on the class path
   */
  public static SkepProject find(Path start) {
    Project project = new Projects().of(start);
    if (project.file().isEmpty()) {
      throw new IllegalArgumentException(
          "There is no skep.yaml at or above %s. 'skep init' writes one."
              .formatted(start.toAbsolutePath()));
    }
    try {
      project.hive().ifPresent(HiveVersion::requireInstalled);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "%s names a version of Hive, but %s"
              .formatted(TestFiles.nameOf(project.file().get()), e.getMessage()),
          e);
    }
    return new SkepProject(project.testOf("the project's shell", List.of()));
  }

  /**
   * Returns a new builder with the project's schema, set-up scripts, files, settings, variables and
   * jars. A later call on the builder wins over the project.
   */
  public HiveShell.Builder builder() {
    HiveShell.Builder shell = HiveShell.builder();
    TestRun.configure(defaults, shell, List.of());
    defaults.setup().forEach(shell::setupScript);
    defaults.files().forEach(shell::resource);
    return shell;
  }

  /**
   * Adds the project's schema to a shell from {@code @HiveSQL(autoStart = false)}, together with
   * the settings, the variables and the working folder that its scripts may need.
   *
   * @throws IllegalStateException if the shell has started
   */
  public void addSchemaTo(HiveShell shell) {
    defaults.settings().forEach(shell::setHiveConfValue);
    defaults.variables().texts().forEach(shell::setHiveVarValue);
    shell.setCwd(defaults.cwd());
    for (Path jar : defaults.jars()) {
      shell.addSchemaScript(Script.of(jar.toString(), "ADD JAR " + jar.normalize().toUri()));
    }
    defaults.schema().forEach(shell::addSchemaScript);
  }
}
