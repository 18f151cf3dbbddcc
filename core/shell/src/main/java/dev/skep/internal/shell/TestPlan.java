package dev.skep.internal.shell;

import com.klarna.hiverunner.sql.cli.CommandShellEmulator;
import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.sandbox.SandboxProvider;
import dev.skep.internal.sandbox.Snapshot;
import dev.skep.internal.settings.Setting;
import dev.skep.script.Script;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The description of one test, which annotations and the builder both produce.
 *
 * @param origin the state that the test starts from, or null for an empty one
 * @param inherited the settings and variables that only the origin has given
 * @param timeout how long it may take, or null for as long as it likes
 */
public record TestPlan(
    String name,
    @Nullable Snapshot origin,
    CommandShellEmulator emulator,
    Map<String, String> settings,
    Map<String, String> variables,
    Map<String, Object> templateValues,
    Inherited inherited,
    Path cwd,
    List<Script> schemaScripts,
    List<Script> setupScripts,
    List<Resource> resources,
    List<Script> scripts,
    @Nullable Duration timeout,
    Consumer<Path> onFileRead,
    List<StatementListener> listeners) {

  /** The names of settings and variables that a fixture's scripts may have changed since. */
  public record Inherited(Set<String> settings, Set<String> variables) {
    public Inherited {
      settings = Set.copyOf(settings);
      variables = Set.copyOf(variables);
    }
  }

  public TestPlan {
    settings = Map.copyOf(settings);
    variables = Map.copyOf(variables);
    templateValues = Map.copyOf(templateValues);
    schemaScripts = List.copyOf(schemaScripts);
    setupScripts = List.copyOf(setupScripts);
    resources = List.copyOf(resources);
    scripts = List.copyOf(scripts);
    listeners = List.copyOf(listeners);
  }

  /** Starts the engine in the background, for a caller that knows that a test is coming. */
  public static void warmUp() {
    SandboxProvider.of(Map.of(Setting.JDBC_URL.key(), Setting.JDBC_URL.in(System::getProperty)))
        .warmUp();
  }

  /** Leases the sandbox, on the Hive that the settings choose. */
  public Sandbox lease() {
    return origin == null ? SandboxProvider.of(settings).lease(name, settings) : origin.lease(name);
  }

  /**
   * The settings for the session. A cluster's login is not among them, or {@code SET} would show
   * it.
   *
   * @param leased the plan as it was when the sandbox was leased
   */
  public Map<String, String> sessionSettings(TestPlan leased) {
    Map<String, String> session = new HashMap<>(settings);
    for (Setting setting : Setting.values()) {
      String key = setting.key();
      if (setting.scope() == Setting.Scope.BEFORE_LEASE
          && !Objects.equals(session.remove(key), leased.settings.get(key))) {
        throw new IllegalStateException(
            "%s comes too late, as the shell has its Hive already. Give it as a system property, in HiveRunnerConfig or to the builder."
                .formatted(key));
      }
    }
    session.keySet().removeAll(inherited.settings);
    return session;
  }

  /** The variables that the test itself gives, named as the session holds them. */
  public Map<String, String> ownVariables() {
    Map<String, String> own = new HashMap<>(variables);
    own.keySet().removeAll(inherited.variables);
    return Templates.forHive(own, settings);
  }

  /** Leaves out the settings, as a password may be among them. */
  @Override
  public String toString() {
    return name;
  }
}
