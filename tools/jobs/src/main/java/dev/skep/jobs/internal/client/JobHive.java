package dev.skep.jobs.internal.client;

import dev.skep.internal.sandbox.LocalSandbox;
import dev.skep.internal.sandbox.Result;
import dev.skep.internal.settings.Setting;
import dev.skep.internal.shell.ScriptRunner;
import dev.skep.internal.shell.TestSession;
import dev.skep.script.ScriptException;
import dev.skep.script.Statement;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The test's Hive, as all the calls of one job use it. */
public final class JobHive {
  private final TestSession session;
  private final LocalSandbox sandbox;
  private final List<Path> jars;
  private final Function<Statement, Result> runner;
  private int statements;
  private @Nullable ScriptException lastFailure;

  public JobHive(
      TestSession session,
      LocalSandbox sandbox,
      List<Path> jars,
      Function<Statement, Result> runner) {
    this.session = session;
    this.sandbox = sandbox;
    this.jars = jars;
    this.runner = runner;
  }

  public int statements() {
    return statements;
  }

  public @Nullable ScriptException lastFailure() {
    return lastFailure;
  }

  LocalSandbox sandbox() {
    return sandbox;
  }

  ScriptRunner scripts() {
    return session.scripts();
  }

  String setting(String key) {
    return session.setting(key);
  }

  Result run(Statement statement) {
    statements++;
    return runner.apply(statement);
  }

  void noteFailure(ScriptException failure) {
    lastFailure = failure;
  }

  /**
   * Runs a call's work in a new session. That has none of the test's variables, which would hide
   * that the job forgets to pass one.
   */
  int inNewSession(
      Map<String, String> settings, Map<String, String> variables, Supplier<Integer> work) {
    Map<String, String> all = new HashMap<>();
    // The test may have changed these, such as its clock, since it started.
    for (Setting setting : Setting.values()) {
      String value = sandbox.setting(setting.key());
      if (value != null && setting.scope() == Setting.Scope.ANY_TIME) {
        all.put(setting.key(), value);
      }
    }
    all.putAll(settings);
    return sandbox.inNewSession(
        () -> {
          sandbox.replaceVariables(variables);
          all.forEach(sandbox.conf()::set);
          jars.forEach(jar -> sandbox.execute(sandbox.classify("ADD JAR " + jar.toUri())));
          return work.get();
        });
  }
}
