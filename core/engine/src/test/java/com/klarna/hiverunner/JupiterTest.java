package com.klarna.hiverunner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import com.klarna.hiverunner.annotations.HiveProperties;
import com.klarna.hiverunner.annotations.HiveRunnerSetup;
import com.klarna.hiverunner.annotations.HiveSQL;
import com.klarna.hiverunner.annotations.HiveSetupScript;
import com.klarna.hiverunner.config.HiveRunnerConfig;
import dev.skep.annotations.ClassFixture;
import dev.skep.testing.OnDefaultHiveOnly;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.testkit.engine.EngineExecutionResults;
import org.junit.platform.testkit.engine.EngineTestKit;

/** Runs the classes below under Jupiter, and looks at how they fared. */
@OnDefaultHiveOnly
class JupiterTest {
  private static final List<String> EVENTS = new CopyOnWriteArrayList<>();

  @BeforeEach
  void forget() {
    EVENTS.clear();
  }

  private static List<Throwable> failures(Class<?> type, int passed) {
    EngineExecutionResults results =
        EngineTestKit.engine("junit-jupiter")
            .configurationParameters(
                Map.of(
                    "junit.jupiter.execution.parallel.enabled", "true",
                    "junit.jupiter.execution.parallel.config.strategy", "fixed",
                    "junit.jupiter.execution.parallel.config.fixed.parallelism", "4"))
            .selectors(selectClass(type))
            .execute();
    List<Throwable> failures =
        results.allEvents().failed().stream()
            .flatMap(
                event ->
                    event.getRequiredPayload(TestExecutionResult.class).getThrowable().stream())
            .toList();
    assertThat(results.testEvents().succeeded().count()).as("%s", failures).isEqualTo(passed);
    return failures;
  }

  /** Fails if an earlier test has done the same in this sandbox. */
  private static void dirty(HiveShell shell) {
    shell.execute("CREATE DATABASE once");
    assertThat(shell.executeQuery("SHOW DATABASES")).containsExactly("default", "once");
  }

  @ExtendWith(HiveRunnerExtension.class)
  @TestInstance(TestInstance.Lifecycle.PER_CLASS)
  static class EveryKind {
    @HiveSQL HiveShell shell;
    @HiveSetupScript String outer = "SET level=outer";

    @ClassFixture
    static void once(HiveShell shell) {
      EVENTS.add("fixture");
      shell.execute("CREATE TABLE shared (a INT)");
    }

    @RepeatedTest(2)
    void repeated() {
      dirty(shell);
      shell.execute("ALTER TABLE shared RENAME TO renamed");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void parameterized(int unused, HiveShell parameter) {
      assertThat(parameter).isSameAs(shell);
      dirty(parameter);
    }

    @Test
    @Disabled("A disabled test must hold no lease")
    void disabled() {}

    @TestFactory
    List<DynamicTest> factory() {
      return List.of(DynamicTest.dynamicTest("dynamic", () -> dirty(shell)));
    }

    @Nested
    class Inner {
      @HiveSetupScript String inner = "SET level=${hiveconf:level} inner";

      @Test
      void test(@HiveSQL(files = "shell/item.hql") HiveShell parameter) {
        assertThat(shell.executeQuery("SET level")).containsExactly("level=outer inner");
        assertThat(parameter.executeQuery("SHOW TABLES")).containsExactly("item", "shared");
      }
    }
  }

  @Test
  void everyKindOfTestGetsACleanShellOnOneFixture() {
    assertThat(failures(EveryKind.class, 6)).isEmpty();
    assertThat(EVENTS).containsExactly("fixture");
  }

  @ExtendWith(HiveRunnerExtension.class)
  @Execution(ExecutionMode.CONCURRENT)
  static class Parallel {
    @HiveSQL static HiveShell shell;
    private final HiveShell fromConstructor;

    Parallel(HiveShell fromConstructor) {
      this.fromConstructor = fromConstructor;
    }

    @RepeatedTest(8)
    void test(HiveShell parameter) {
      dirty(fromConstructor);
      assertThat(shell).isSameAs(parameter);
    }
  }

  @Test
  void parallelTestsTakeTurnsEvenOnAStaticField() {
    assertThat(failures(Parallel.class, 8)).isEmpty();
  }

  @ExtendWith(HiveRunnerExtension.class)
  static class Hangs {
    private static final ThreadLocal<String> SET_UP = new ThreadLocal<>();
    @HiveRunnerSetup final HiveRunnerConfig config = new HiveRunnerConfig();

    Hangs() {
      config.setTimeoutEnabled(true);
      config.setTimeoutSeconds(1);
    }

    @BeforeEach
    void before() {
      SET_UP.set("same thread");
    }

    @Test
    void test(HiveShell shell) {
      EVENTS.add(SET_UP.get());
      shell.execute("SELECT reflect('java.lang.Thread', 'sleep', 60000L)");
    }

    @AfterEach
    void after() {
      EVENTS.add("after");
    }
  }

  @Test
  void aTimeoutFailsTheTestOnceAndStillCleansUp() {
    assertThat(failures(Hangs.class, 0).get(0))
        .isInstanceOf(TimeoutException.class)
        .hasMessageStartingWith("Hangs.test did not finish in 1 s")
        .hasStackTraceContaining("JupiterTest$Hangs.test");
    assertThat(EVENTS).containsExactly("same thread", "after");
    HiveShell.builder().run(JupiterTest::dirty);
  }

  @ExtendWith(HiveRunnerExtension.class)
  static class NoField {
    @Test
    void test() {}
  }

  static class OneField extends NoField {
    @HiveSQL HiveShell shell;
  }

  static class TwoFields extends OneField {
    @HiveSQL HiveShell other;
  }

  static class WrongShellType extends NoField {
    @HiveSQL String shell;
  }

  static class WrongScriptType extends OneField {
    @HiveSetupScript int script;
  }

  static class NullSettings extends OneField {
    @HiveProperties Map<String, String> settings;
  }

  static class MissingScript extends NoField {
    @HiveSQL(files = "gone.hql")
    HiveShell shell;
  }

  static class BadEncoding extends NoField {
    @HiveSQL(encoding = "klingon")
    HiveShell shell;
  }

  static class InstanceFixture extends OneField {
    @ClassFixture
    void tables() {}
  }

  @TestInstance(TestInstance.Lifecycle.PER_CLASS)
  static class TooEarly extends OneField {
    @BeforeAll
    void once() {
      shell.execute("SELECT 1");
    }
  }

  static class NeverCommits extends OneField {
    @BeforeEach
    void rows() {
      shell.execute("CREATE TABLE t (a INT)");
      shell.insertInto("default", "t").addRow(1);
    }
  }

  static List<Arguments> misuse() {
    return List.of(
        Arguments.of(NoField.class, "NoField.test has no field to receive the shell. Add this"),
        Arguments.of(TwoFields.class, "2 @HiveSQL fields, [OneField.shell, TwoFields.other]"),
        Arguments.of(
            WrongShellType.class,
            "WrongShellType.shell has the type String. Declare it as HiveShell."),
        Arguments.of(
            WrongScriptType.class, "has the type int. Declare it as String, File or Path."),
        Arguments.of(
            NullSettings.class, "The @HiveProperties field NullSettings.settings is null."),
        Arguments.of(MissingScript.class, "'gone.hql' is not on the class path"),
        Arguments.of(BadEncoding.class, "the encoding 'klingon'"),
        Arguments.of(InstanceFixture.class, "Declare it as: static void tables(HiveShell shell)"),
        Arguments.of(TooEarly.class, "@ClassFixture static void"),
        Arguments.of(NeverCommits.class, "commit"));
  }

  @ParameterizedTest
  @MethodSource("misuse")
  void misuseSaysHowToMendIt(Class<?> type, String message) {
    assertThat(failures(type, 0))
        .singleElement()
        .extracting(Throwable::getMessage)
        .asString()
        .contains(message);
  }
}
