package com.klarna.hiverunner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.klarna.hiverunner.annotations.HiveProperties;
import com.klarna.hiverunner.annotations.HiveResource;
import com.klarna.hiverunner.annotations.HiveRunnerSetup;
import com.klarna.hiverunner.annotations.HiveSQL;
import com.klarna.hiverunner.annotations.HiveSetupScript;
import com.klarna.hiverunner.config.HiveRunnerConfig;
import dev.skep.annotations.ClassFixture;
import dev.skep.testing.OnDefaultHiveOnly;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.After;
import org.junit.Before;
import org.junit.BeforeClass;
import org.junit.Rule;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.rules.ExternalResource;
import org.junit.rules.MethodRule;
import org.junit.runner.JUnitCore;
import org.junit.runner.Result;
import org.junit.runner.RunWith;
import org.junit.runner.notification.Failure;
import org.junit.runners.Parameterized;

/** Runs the classes below under JUnit 4, and looks at how they fared. */
@OnDefaultHiveOnly
class JUnit4Test {
  private static final List<Object> EVENTS = new CopyOnWriteArrayList<>();

  @BeforeEach
  void forget() {
    EVENTS.clear();
  }

  private static List<Throwable> failures(Class<?> type, int tests) {
    Result result = JUnitCore.runClasses(type);
    assertThat(result.getRunCount()).isEqualTo(tests);
    return result.getFailures().stream().map(Failure::getException).toList();
  }

  @RunWith(StandaloneHiveRunner.class)
  public abstract static class Parent {
    @HiveSQL(files = "shell/words.hql")
    private HiveShell shell;

    @SuppressWarnings("unused") // The runner reads it.
    @HiveSetupScript
    private static final String FIRST = "SET steps=${hiveconf:steps} parent";

    HiveShell shell() {
      return shell;
    }
  }

  public static class Annotated extends Parent {
    @HiveResource(targetFile = "${hiveconf:words}/a.txt")
    String words = "één";

    @HiveSetupScript
    String second = "SET steps=${hiveconf:steps} child; SET words=${hiveconf:tmp}/w";

    @HiveProperties
    Map<String, String> settings = Map.of("steps", "settings", "tmp", "${hadoop.tmp.dir}");

    @Rule
    public final ExternalResource rule =
        new ExternalResource() {
          @Override
          protected void before() {
            EVENTS.addAll(shell().executeQuery("SET steps"));
          }
        };

    @Before
    public void before() {
      EVENTS.add("before");
    }

    @org.junit.Test(timeout = 60_000)
    public void test() {
      EVENTS.addAll(shell().executeQuery("SELECT * FROM word"));
    }

    @After
    public void after() {
      EVENTS.addAll(shell().executeQuery("SELECT 'after'"));
    }
  }

  @Test
  void annotationsApplyInTheirOrderAroundTheOtherRules() {
    assertThat(failures(Annotated.class, 1)).isEmpty();
    assertThat(EVENTS)
        .containsExactly("steps=settings parent child script", "before", "één", "after");
  }

  @RunWith(StandaloneHiveRunner.class)
  public abstract static class OneSecond {
    @HiveRunnerSetup final HiveRunnerConfig config = new HiveRunnerConfig();
    @HiveSQL static HiveShell shell;

    OneSecond() {
      config.setTimeoutEnabled(true);
      config.setTimeoutSeconds(1);
      config.setTimeoutRetries(1);
    }
  }

  public static class HangsOnce extends OneSecond {
    static final CompletableFuture<Void> RETRIED = new CompletableFuture<>();
    static final CompletableFuture<Throwable> LATE_CALL = new CompletableFuture<>();

    @org.junit.Test
    public void test() {
      EVENTS.add(this);
      if (EVENTS.size() == 1) {
        shell.execute("SET dirty=yes");
        RETRIED.join(); // Deaf to interrupts.
        LATE_CALL.complete(catchThrowable(() -> shell.execute("SET dirty=late")));
      } else {
        RETRIED.complete(null);
        assertThat(LATE_CALL.join()).isInstanceOf(TimeoutException.class);
        assertThat(shell.executeQuery("SET dirty")).containsExactly("dirty is undefined");
      }
    }
  }

  @Test
  void aTimeoutIsRetriedOnANewInstanceThatTheAbandonedThreadCannotReach() {
    assertThat(failures(HangsOnce.class, 1)).isEmpty();
    assertThat(EVENTS).hasSize(2).doesNotHaveDuplicates();
  }

  public static class NeverPasses extends OneSecond {
    @org.junit.Test
    public void swallows() {
      EVENTS.add("swallows");
      assertThat(catchThrowable(() -> Thread.sleep(60_000))).isNotNull();
    }

    @org.junit.Test
    public void throwsItself() {
      EVENTS.add("throws");
      throw new TimeoutException("its own");
    }
  }

  @Test
  void onlyARealTimeoutIsRetriedAndItCountsEvenIfSwallowed() {
    assertThat(failures(NeverPasses.class, 2))
        .hasSize(2)
        .hasOnlyElementsOfType(TimeoutException.class);
    assertThat(EVENTS).containsExactlyInAnyOrder("swallows", "swallows", "throws");
  }

  @RunWith(Parameterized.class)
  @ClassFixture(files = "shell/item.hql")
  public static class WithRule {
    @Rule public final MethodRule hive = StandaloneHiveRunner.rule();
    @HiveSQL HiveShell shell;
    @Parameterized.Parameter public int id;

    @Parameterized.Parameters
    public static List<Integer> ids() {
      return List.of(2, 3);
    }

    @ClassFixture(autoStart = false)
    static void items(HiveShell shell) {
      EVENTS.add("fixture");
      shell.setHiveVarValue("table", "item");
      shell.start();
      shell.insertInto("default", "item").addRow(1).commit();
    }

    @org.junit.Test
    public void test() {
      shell.insertInto("default", "item").addRow(id).commit();
      EVENTS.add(shell.executeQuery("SELECT * FROM ${table}").stream().sorted().toList());
    }
  }

  @Test
  void theRuleWorksUnderAnotherRunnerWithAClassFixture() {
    assertThat(failures(WithRule.class, 2)).isEmpty();
    assertThat(EVENTS).containsExactly("fixture", List.of("1", "2"), List.of("1", "3"));
  }

  @RunWith(StandaloneHiveRunner.class)
  public static class NoField {
    @org.junit.Test
    public void test() {}
  }

  public static class TooEarly extends NoField {
    @HiveSQL static HiveShell shell;

    @BeforeClass
    public static void once() {
      shell.execute("SELECT 1");
    }
  }

  @Test
  void misuseSaysHowToMendIt() {
    assertThat(failures(NoField.class, 1).get(0)).hasMessageContaining("@HiveSQL HiveShell shell;");
    assertThat(failures(TooEarly.class, 0).get(0))
        .hasMessageContaining("@ClassFixture static void");
  }
}
