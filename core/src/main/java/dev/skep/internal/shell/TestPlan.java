package dev.skep.internal.shell;

import com.klarna.hiverunner.sql.cli.CommandShellEmulator;
import dev.skep.internal.engine.EmbeddedHive;
import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.sandbox.Snapshot;
import dev.skep.script.Script;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The description of one test, which annotations and the builder both produce.
 *
 * @param origin the state that the test starts from, or null for an empty one
 * @param timeout how long it may take, or null for as long as it likes
 */
public record TestPlan(
    String name,
    @Nullable Snapshot origin,
    CommandShellEmulator emulator,
    Map<String, String> settings,
    Map<String, String> variables,
    Path cwd,
    List<Script> setupScripts,
    List<Resource> resources,
    List<Script> scripts,
    @Nullable Duration timeout,
    Consumer<Path> onFileRead) {

  public TestPlan {
    settings = Map.copyOf(settings);
    variables = Map.copyOf(variables);
    setupScripts = List.copyOf(setupScripts);
    resources = List.copyOf(resources);
    scripts = List.copyOf(scripts);
  }

  /** Starts the engine in the background, for a caller that knows that a test is coming. */
  public static void warmUp() {
    EmbeddedHive.warmUp();
  }

  /** Leases the sandbox. This is the one place that decides which Hive a test runs on. */
  public Sandbox lease() {
    return origin == null ? EmbeddedHive.lease(name) : origin.lease(name);
  }

  /** Tells whether one of Skep's switches is on. */
  public boolean isOn(String setting) {
    return Flags.parse(setting, settings.getOrDefault(setting, "false"));
  }
}
