package dev.skep.vary;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import com.klarna.hiverunner.HiveRunnerExtension;
import com.klarna.hiverunner.HiveShell;
import com.klarna.hiverunner.StandaloneHiveRunner;
import com.klarna.hiverunner.annotations.HiveSQL;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.platform.testkit.engine.EngineTestKit;
import org.junit.rules.MethodRule;
import org.junit.runner.JUnitCore;
import org.junit.runner.Result;
import org.junit.runner.RunWith;

class VaryJUnitTest {
  private static final String ANY = "SELECT v FROM t";

  @BeforeEach
  void switchOn() {
    System.setProperty("skep.vary", "");
  }

  @AfterEach
  void switchOff() {
    System.clearProperty("skep.vary");
  }

  @Test
  void variesJupiterTestsOnNewInstances() {
    var events =
        EngineTestKit.engine("junit-jupiter").selectors(selectClass(OnJupiter.class)).execute();

    assertThat(events.testEvents().succeeded().count()).isEqualTo(3);
    assertThat(events.allEvents().failed().list())
        .hasSize(3)
        .allSatisfy(
            event ->
                assertThat(event.toString())
                    .containsIgnoringCase("lucky")
                    .contains("only by luck"));
  }

  @Test
  void variesJUnit4TestsUnderTheRunnerAndTheRule() {
    Result result = JUnitCore.runClasses(OnRunner.class, OnRule.class);

    assertThat(result.getRunCount()).isEqualTo(3);
    assertThat(result.getFailures())
        .hasSize(2)
        .allSatisfy(
            failure -> assertThat(failure.toString()).startsWith("lucky").contains("only by luck"));
  }

  private static void fill(HiveShell shell) {
    shell.execute("CREATE TABLE t (v INT)");
    shell.insertInto("default", "t").withColumns("v").addRow(1).addRow(2).commit();
  }

  @ExtendWith(HiveRunnerExtension.class)
  static class OnJupiter {
    final List<String> seen = new ArrayList<>();
    @HiveSQL HiveShell shell;
    @TempDir Path folder;

    @BeforeEach
    void setUp(HiveShell given) throws IOException {
      Files.createFile(folder.resolve("only once"));
      fill(given);
    }

    @ParameterizedTest
    @ValueSource(strings = "2")
    void sound(String value) {
      seen.addAll(shell.executeQuery(ANY));
      assertThat(seen).containsExactlyInAnyOrder("1", value);
    }

    @Test
    void lucky() {
      assertThat(shell.executeQuery(ANY)).containsExactly("1", "2");
    }

    @TestFactory
    List<DynamicTest> luckyFactory() {
      return List.of(dynamicTest("made", this::lucky));
    }

    @Nested
    class Inner {
      @Test
      void soundInside() {
        sound("2");
      }

      @Test
      void luckyInside() {
        lucky();
      }
    }
  }

  @RunWith(StandaloneHiveRunner.class)
  public static class OnRunner {
    final List<String> seen = new ArrayList<>();
    @HiveSQL HiveShell shell;

    @org.junit.Before
    public void setUp() {
      fill(shell);
    }

    @org.junit.Test
    public void sound() {
      seen.addAll(shell.executeQuery(ANY));
      assertThat(seen).containsExactlyInAnyOrder("1", "2");
    }

    @org.junit.Test
    public void lucky() {
      assertThat(shell.executeQuery(ANY)).containsExactly("1", "2");
    }
  }

  public static class OnRule {
    @org.junit.Rule public final MethodRule hive = StandaloneHiveRunner.rule();
    @HiveSQL HiveShell shell;

    @org.junit.Test
    public void lucky() {
      fill(shell);
      assertThat(shell.executeQuery(ANY)).containsExactly("1", "2");
    }
  }
}
