package dev.skep.yaml.internal.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectDirectory;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectFile;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectPackage;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectUniqueId;

import dev.skep.yaml.YamlTests;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.support.descriptor.FileSource;
import org.junit.platform.testkit.engine.EngineTestKit;
import org.junit.platform.testkit.engine.Event;

class YamlEngineTest {
  private static final String FOLDER = "src/test/resources/engine";

  @YamlTests(FOLDER)
  static class Suite {}

  @YamlTests({"src/main", "src/nowhere"})
  static class Empty {}

  public static class Older {
    @org.junit.Test
    public void isNeverRun() {
      throw new AssertionError();
    }
  }

  @Test
  void failsAJUnit4TestThatNothingWouldRun() {
    assertThat(run(selectClass(Older.class), selectClass(getClass())))
        .extracting(YamlEngineTest::describe)
        .singleElement()
        .asString()
        .contains("Older is a JUnit 4 test", "junit-vintage-engine");
  }

  @Test
  void reportsEachTestAndEachBadFile() {
    assertThat(run(selectClass(Suite.class)))
        .extracting(YamlEngineTest::describe)
        .satisfiesExactly(
            bad -> assertThat(bad).contains("bad.skep.yaml:1: unknown key 'test'"),
            passed -> assertThat(passed).isEqualTo("adds passed"),
            namesake -> assertThat(namesake).matches("adds in .*sums.skep.yaml passed"),
            failed -> assertThat(failed).contains("expects too much", "2 (expected 3)"));
  }

  /** Otherwise Surefire 3.5.3 does not count a test, and passes the build when it fails. */
  @Test
  void namesTheParentOfEachTestAfterTheClass() {
    assertThat(run(selectClass(Suite.class)))
        .extracting(event -> event.getTestDescriptor().getParent().orElseThrow().getDisplayName())
        .containsOnly(Suite.class.getName());
  }

  @Test
  void reportsSkippedTestsAndKnownFailuresAsNotPassed(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("skep.yaml"), "run: {sql: SELECT 1 AS n}");
    Path file =
        Files.writeString(
            folder.resolve("a.skep.yaml"),
            """
            tests:
              - {name: later, skip: no jar, expect: {rows: []}}
              - {name: bug, knownFailure: off by one, expect: {rows: [{n: 2}]}}
              - {name: fixed, knownFailure: was wrong, expect: {rows: [{n: 1}]}}
            """);

    EngineTestKit.engine("skep")
        .selectors(selectFile(file.toFile()))
        .execute()
        .testEvents()
        .assertStatistics(tests -> tests.skipped(1).aborted(1).failed(1).succeeded(0));
  }

  @Test
  void failsWhereThereAreNoTests() {
    assertThat(run(selectClass(Empty.class)))
        .extracting(YamlEngineTest::describe)
        .satisfiesExactly(
            empty -> assertThat(empty).contains("There is no *.skep.yaml file"),
            missing -> assertThat(missing).contains("There is no file or folder"));
  }

  @Test
  void rerunsOneTestAndLeadsToItsLine() {
    for (DiscoverySelector whole :
        List.of(selectClass(Suite.class), selectFile(FOLDER + "/sums.skep.yaml"))) {
      List<Event> all = run(whole);
      TestDescriptor last = all.get(all.size() - 1).getTestDescriptor();

      assertThat(run(selectUniqueId(last.getUniqueId())))
          .extracting(event -> event.getTestDescriptor().getDisplayName())
          .containsExactly("expects too much");
      assertThat(((FileSource) last.getSource().get()).getPosition().get().getLine()).isEqualTo(5);
    }
  }

  @Test
  void findsTestsByFolderAndByPackageOnceEach() {
    assertThat(run(selectDirectory(FOLDER), selectFile(FOLDER + "/sums.skep.yaml"))).hasSize(4);
    assertThat(run(selectPackage(getClass().getPackageName()))).hasSize(6);
  }

  private static List<Event> run(DiscoverySelector... selectors) {
    return EngineTestKit.engine("skep")
        .selectors(selectors)
        .execute()
        .testEvents()
        .finished()
        .list();
  }

  private static String describe(Event event) {
    TestExecutionResult result = event.getRequiredPayload(TestExecutionResult.class);
    return event.getTestDescriptor().getDisplayName()
        + " "
        + result.getThrowable().map(Throwable::getMessage).orElse("passed");
  }
}
