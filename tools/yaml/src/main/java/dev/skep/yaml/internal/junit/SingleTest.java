package dev.skep.yaml.internal.junit;

import dev.skep.script.Hint.Audience;
import dev.skep.script.ScriptException;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.support.descriptor.AbstractTestDescriptor;
import org.opentest4j.TestAbortedException;

/** A test, or a failure that stands in for tests which cannot run. */
final class SingleTest extends AbstractTestDescriptor {
  private final @Nullable String skip;
  private final Runnable body;

  SingleTest(
      UniqueId id, String name, @Nullable TestSource source, @Nullable String skip, Runnable body) {
    super(id, name, source);
    this.skip = skip;
    this.body = body;
  }

  static SingleTest failing(
      UniqueId id, String name, @Nullable TestSource source, RuntimeException why) {
    return new SingleTest(
        id,
        name,
        source,
        null,
        () -> {
          throw why;
        });
  }

  @Override
  public Type getType() {
    return Type.TEST;
  }

  /** Why the test is not run, or null if it is. */
  @Nullable String skip() {
    return skip;
  }

  TestExecutionResult run() {
    try {
      body.run();
      return TestExecutionResult.successful();
    } catch (TestAbortedException e) {
      return TestExecutionResult.aborted(e);
    } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
      return TestExecutionResult.failed(
          e instanceof ScriptException script ? script.wordedFor(Audience.YAML_OR_COMMAND) : e);
    }
  }
}
