package dev.skep.cli.mutate;

import static org.junit.platform.engine.discovery.ClassNameFilter.includeClassNamePatterns;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClasspathRoots;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectUniqueId;
import static org.junit.platform.launcher.EngineFilter.excludeEngines;
import static org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder.request;

import dev.skep.cli.report.FailureText;
import dev.skep.coverage.internal.mutate.RepeatableTest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

/** A test method, with all of its parameters, that the JUnit Platform runs. */
record RepeatedJavaTest(String id, String source, String name) implements RepeatableTest {

  /** The classes that Surefire runs by default, and those nested in them. */
  private static final String TEST_CLASS = "(.*\\.)?(Test[^.]*|[^.]*(Test|Tests|TestCase))(\\$.*)?";

  /** The tests in a folder of classes, which must be on the class path. */
  static List<RepeatedJavaTest> in(Path classes) {
    var plan =
        LauncherFactory.create()
            .discover(
                request()
                    .selectors(selectClasspathRoots(Set.of(classes)))
                    // YAML tests are found by their files.
                    .filters(includeClassNamePatterns(TEST_CLASS), excludeEngines("skep"))
                    .build());
    List<RepeatedJavaTest> tests = new ArrayList<>();
    for (TestIdentifier engine : plan.getRoots()) {
      for (TestIdentifier test : plan.getDescendants(engine)) {
        if (plan.getChildren(test).isEmpty()) {
          String owner = plan.getParent(test).orElseThrow().getLegacyReportingName();
          tests.add(new RepeatedJavaTest(test.getUniqueId(), owner, test.getDisplayName()));
        }
      }
    }
    return tests;
  }

  @Override
  public Optional<String> run() {
    SummaryGeneratingListener summary = new SummaryGeneratingListener();
    LauncherFactory.create().execute(request().selectors(selectUniqueId(id)).build(), summary);
    return summary.getSummary().getFailures().stream()
        .findFirst()
        .map(failure -> FailureText.describe(failure.getException()));
  }
}
