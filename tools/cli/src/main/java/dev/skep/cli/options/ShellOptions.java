package dev.skep.cli.options;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.klarna.hiverunner.HiveShell;
import dev.skep.internal.hive.HiveVersion;
import dev.skep.internal.settings.Setting;
import dev.skep.script.Hint.Audience;
import dev.skep.script.Script;
import dev.skep.script.ScriptException;
import dev.skep.script.internal.Emulators;
import dev.skep.yaml.internal.format.Overrides;
import dev.skep.yaml.internal.format.Projects;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that every command takes, and the shell that they describe. Workers get a copy. */
public final class ShellOptions implements Serializable {
  private static final long serialVersionUID = 1L;

  @Option(
      names = "--hive",
      paramLabel = "VERSION",
      description = "Runs this Hive: ${COMPLETION-CANDIDATES}.",
      completionCandidates = Hives.class)
  public @Nullable String hive;

  @Option(names = "--hivevar", paramLabel = "NAME=VALUE", description = "Sets a variable.")
  public Map<String, String> variables = new LinkedHashMap<>();

  @Option(names = "--hiveconf", paramLabel = "KEY=VALUE", description = "Sets a Hive setting.")
  public Map<String, String> settings = new LinkedHashMap<>();

  @Option(names = "--jar", paramLabel = "JAR", description = "Adds a jar of UDFs or SerDes.")
  public List<Path> jars = new ArrayList<>();

  @Option(
      names = "--emulator",
      paramLabel = "NAME",
      description = "Reads scripts as HIVE_CLI (the default) or BEELINE does.")
  public @Nullable String emulator;

  @Option(
      names = "--template",
      paramLabel = "NAME",
      description = "Renders scripts as templates: jinja, airflow, airflow2 or airflow3.")
  public @Nullable String template;

  /** Refuses options that would fail every script alike. */
  public void check() {
    if (hive != null) {
      checkHive(hive);
    }
    for (Path jar : jars) {
      if (!Files.isRegularFile(jar)) {
        throw new UsageException("There is no jar " + jar.toAbsolutePath());
      }
    }
    try {
      builderWithoutJars();
    } catch (IllegalArgumentException e) {
      throw new UsageException(
          String.valueOf(e.getMessage()).replace("commandShellEmulator", "The emulator"));
    }
  }

  /** The launcher reads this option too, and starts the JVM on that version's jars. */
  private static void checkHive(String name) {
    try {
      HiveVersion.named(name).requireInstalled();
    } catch (IllegalArgumentException e) {
      throw new UsageException("--hive cannot be '%s': %s.".formatted(name, e.getMessage()));
    }
  }

  /** The version of Hive that the option names. */
  public @Nullable HiveVersion hiveVersion() {
    return hive == null ? null : HiveVersion.named(hive);
  }

  /** What these options take the place of in a project's defaults. */
  public Overrides overrides() {
    Set<String> keys = new HashSet<>(settings.keySet());
    if (template != null) {
      keys.add(Setting.TEMPLATE.key());
    }
    // These are added to the project's own, and do not replace them.
    keys.removeAll(Set.of(Setting.JARS.key(), Setting.MOCK.key()));
    return new Overrides(hive != null, emulator != null, Set.copyOf(variables.keySet()), keys);
  }

  /** Finds projects whose defaults give way to these options. */
  public Projects projects() {
    return new Projects(overrides(), file -> {});
  }

  /** A shell with these options. The test run adds the jars, together with the test's own. */
  public HiveShell.Builder builderWithoutJars() {
    HiveShell.Builder shell = HiveShell.builder();
    variables.forEach(shell::variable);
    settings.forEach(shell::setting);
    if (template != null) {
      shell.setting(Setting.TEMPLATE.key(), template);
    }
    return emulator == null ? shell : shell.emulator(Emulators.named(emulator));
  }

  /** Reads a script that an argument names. */
  public static Script read(Path script) {
    try {
      return Script.read(script, UTF_8);
    } catch (IllegalArgumentException e) {
      throw new UsageException(
          e instanceof ScriptException unread
              ? unread.failure().describe(Audience.YAML_OR_COMMAND)
              : String.valueOf(e.getMessage()));
    }
  }

  /** Lists the versions in the help. */
  static final class Hives implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return HiveVersion.all().stream().map(HiveVersion::number).iterator();
    }
  }
}
