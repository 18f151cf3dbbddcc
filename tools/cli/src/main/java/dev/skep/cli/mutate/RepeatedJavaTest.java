package dev.skep.cli.mutate;

import static org.junit.platform.engine.discovery.ClassNameFilter.includeClassNamePatterns;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClasspathRoots;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectUniqueId;
import static org.junit.platform.launcher.EngineFilter.excludeEngines;
import static org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder.request;

import dev.skep.cli.report.FailureText;
import dev.skep.coverage.mutation.JUnitShells;
import dev.skep.coverage.mutation.RepeatableTest;
import dev.skep.internal.files.ProjectFiles;
import dev.skep.internal.shell.KeptStates;
import dev.skep.internal.shell.StatementListener;
import dev.skep.sql.internal.query.ScriptFiles;
import dev.skep.yaml.internal.format.TestFiles;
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

  /**
   * Skep cannot tell what Java code reads, so all below {@code src} counts, but for other tests.
   */
  @Override
  public boolean dependsOn(Set<Path> files) {
    return files.stream().anyMatch(this::mayUse);
  }

  private boolean mayUse(Path file) {
    String name = String.valueOf(file.getFileName());
    String className = name.replaceFirst("\\.(java|kt|scala|groovy)$", "");
    if (!className.equals(name) && className.matches(TEST_CLASS)) {
      // A class with such a name may be a superclass or a helper.
      return id.contains(className) || className.matches("(Abstract|Base|Test).*");
    }
    return file.startsWith(ProjectFiles.real(Path.of("src")))
        && !ScriptFiles.isScriptName(name)
        && !TestFiles.isTest(file);
  }

  /** JUnit makes the test's shells, so the listener cannot be given to their builder. */
  @Override
  public Optional<String> run(StatementListener listener) {
    // The JUnit 4 rule would keep a class fixture that was made with another mutant, or none.
    KeptStates.release();
    SummaryGeneratingListener summary = new SummaryGeneratingListener();
    JUnitShells.withListener(
        listener,
        () ->
            LauncherFactory.create()
                .execute(request().selectors(selectUniqueId(id)).build(), summary));
    return summary.getSummary().getFailures().stream()
        .findFirst()
        .map(failure -> FailureText.describe(failure.getException()));
  }
}
