package com.klarna.hiverunner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.klarna.hiverunner.HiveShell.Body;
import com.klarna.hiverunner.config.HiveRunnerConfig;
import com.klarna.hiverunner.sql.cli.CommandShellEmulator;
import com.klarna.hiverunner.sql.cli.hive.HiveCliEmulator;
import dev.skep.internal.sandbox.Snapshot;
import dev.skep.internal.settings.Setting;
import dev.skep.internal.shell.Resource;
import dev.skep.internal.shell.StatementListener;
import dev.skep.internal.shell.TestPlan;
import dev.skep.script.Script;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Collects a {@link TestPlan}: from a user, from annotations, or from a shell before its start. */
final class ShellBuilder implements HiveShell.Builder {

  private final Map<String, String> settings = new HashMap<>();
  private final Map<String, String> variables = new HashMap<>();
  private final Map<String, Object> templateValues = new HashMap<>();
  private final Set<String> inheritedSettings = new HashSet<>();
  private final Set<String> inheritedVariables = new HashSet<>();
  private final List<Script> schemaScripts = new ArrayList<>();
  private final List<Script> setupScripts = new ArrayList<>();
  private final List<Resource> resources = new ArrayList<>();
  private final List<Script> scripts = new ArrayList<>();
  private final List<StatementListener> listeners = new ArrayList<>();
  private String name = "the shell from HiveShell.builder()";
  private @Nullable Snapshot origin;
  private CommandShellEmulator emulator = HiveCliEmulator.INSTANCE;
  private Path cwd = Path.of("").toAbsolutePath();
  private @Nullable Duration timeout;
  private Consumer<Path> onFileRead = file -> {};

  /** Returns a builder like the one that made {@code plan}, less its scripts and resources. */
  static ShellBuilder configuredAs(TestPlan plan) {
    ShellBuilder builder = new ShellBuilder();
    builder.name = plan.name();
    builder.origin = plan.origin();
    builder.emulator = plan.emulator();
    builder.settings.putAll(plan.settings());
    builder.variables.putAll(plan.variables());
    builder.inheritedSettings.addAll(plan.inherited().settings());
    builder.inheritedVariables.addAll(plan.inherited().variables());
    builder.templateValues.putAll(plan.templateValues());
    builder.cwd = plan.cwd();
    builder.timeout = plan.timeout();
    builder.onFileRead = plan.onFileRead();
    builder.listeners.addAll(plan.listeners());
    return builder;
  }

  TestPlan plan() {
    return new TestPlan(
        name,
        origin,
        emulator,
        settings,
        variables,
        templateValues,
        new TestPlan.Inherited(inheritedSettings, inheritedVariables),
        cwd,
        schemaScripts,
        setupScripts,
        resources,
        scripts,
        timeout,
        onFileRead,
        listeners);
  }

  /** Leases a shell that has not started. What the test adds to it leaves this builder as it is. */
  Shell open() {
    return new Shell(copy());
  }

  private ShellBuilder copy() {
    ShellBuilder copy = configuredAs(plan());
    copy.schemaScripts.addAll(schemaScripts);
    copy.setupScripts.addAll(setupScripts);
    copy.resources.addAll(resources);
    copy.scripts.addAll(scripts);
    return copy;
  }

  ShellBuilder origin(Snapshot snapshot) {
    origin = snapshot;
    inheritedSettings.addAll(settings.keySet());
    inheritedVariables.addAll(variables.keySet());
    return this;
  }

  /** Takes the time limit of another plan, or its lack of one. */
  ShellBuilder timeoutOf(TestPlan other) {
    timeout = other.timeout();
    return this;
  }

  @Override
  public ShellBuilder name(String name) {
    this.name = name;
    return this;
  }

  @Override
  public ShellBuilder config(HiveRunnerConfig config) {
    config.getHiveConfSystemOverride().forEach(this::setting);
    timeout = config.isTimeoutEnabled() ? Duration.ofSeconds(config.getTimeoutSeconds()) : null;
    return emulator(config.getCommandShellEmulator());
  }

  @Override
  public ShellBuilder emulator(CommandShellEmulator emulator) {
    this.emulator = emulator;
    return this;
  }

  @Override
  public ShellBuilder setting(String key, String value) {
    requireNonNull(value, () -> "The setting " + key + " is null");
    var unused = Setting.check(key, value);
    settings.put(key, value);
    inheritedSettings.remove(key);
    return this;
  }

  @Override
  public ShellBuilder variable(String name, String value) {
    variables.put(name, requireNonNull(value, () -> "The variable " + name + " is null"));
    inheritedVariables.remove(name);
    templateValues.remove(name);
    return this;
  }

  @Override
  public ShellBuilder templateValue(String name, Object value) {
    templateValues.put(name, requireNonNull(value, () -> "The value of " + name + " is null"));
    return this;
  }

  @Override
  public ShellBuilder cwd(Path cwd) {
    this.cwd = cwd;
    return this;
  }

  @Override
  public ShellBuilder clock(LocalDateTime now) {
    return setting(Setting.CLOCK.key(), now.toString());
  }

  @Override
  public ShellBuilder timeout(Duration limit) {
    if (limit.isNegative() || limit.isZero()) {
      throw new IllegalArgumentException("The timeout is " + limit + ". It must be above zero.");
    }
    timeout = limit;
    return this;
  }

  @Override
  public ShellBuilder schemaScript(Script script) {
    schemaScripts.add(script);
    return this;
  }

  @Override
  public ShellBuilder setupScript(Script script) {
    setupScripts.add(script);
    return this;
  }

  @Override
  public ShellBuilder setupScript(String script) {
    return setupScript(Script.of("setup script", script));
  }

  ShellBuilder resource(Resource resource) {
    resources.add(resource);
    return this;
  }

  @Override
  public ShellBuilder resource(String target, String text) {
    return resource(Resource.ofText(target, text));
  }

  @Override
  public ShellBuilder resource(String target, Path source) {
    return resource(Resource.ofFile(target, source));
  }

  @Override
  public ShellBuilder script(Script script) {
    scripts.add(script);
    return this;
  }

  @Override
  public ShellBuilder script(Path script) {
    return script(Script.read(script, UTF_8));
  }

  @Override
  public ShellBuilder onFileRead(Consumer<Path> listener) {
    onFileRead = listener;
    return this;
  }

  @Override
  public ShellBuilder listener(StatementListener listener) {
    listeners.add(listener);
    return this;
  }

  @Override
  public HiveShell start() {
    if (Setting.VARY.isOnIn(settings::get)) {
      throw new IllegalStateException(
          "%s cannot run a test again whose shell comes from start(). Pass the test to run(shell -> ...) instead, or give this builder %1$s=false."
              .formatted(Setting.VARY));
    }
    Shell shell = open();
    try {
      shell.start();
      return shell;
    } catch (RuntimeException | Error e) {
      shell.lifecycle().end(e);
      throw e;
    }
  }

  @Override
  public <E extends Exception> void run(Body<E> test) throws E {
    runOnce(test).passed(listener -> copy().listener(listener).runOnce(test));
  }

  private <E extends Exception> Lifecycle runOnce(Body<E> test) throws E {
    Shell shell = open();
    return shell
        .lifecycle()
        .runToEnd(
            () -> {
              shell.start();
              test.run(shell);
              return shell.lifecycle();
            });
  }

  @Override
  public <E extends Exception> HiveShell.Fixture fixture(Body<E> setUp) throws E {
    return this.<E>record(
        shell -> {
          shell.start();
          setUp.run(shell);
        });
  }

  /** Code that is given a shell before its start. */
  interface Unstarted<E extends Exception> {
    void run(Shell shell) throws E;
  }

  /** Records the state that {@code setUp} leaves. */
  <E extends Exception> Recorded record(Unstarted<E> setUp) throws E {
    Shell shell = open();
    Lifecycle lifecycle = shell.lifecycle();
    return lifecycle.runToEnd(
        () -> {
          setUp.run(shell);
          shell.ensureStarted();
          return new Recorded(lifecycle.plan(), lifecycle.snapshot());
        });
  }

  /** A snapshot, and the plan that led to it. */
  record Recorded(TestPlan plan, Snapshot snapshot) implements HiveShell.Fixture {

    @Override
    public ShellBuilder builder() {
      return configuredAs(plan).origin(snapshot);
    }

    @Override
    public void close() {
      snapshot.close();
    }
  }
}
