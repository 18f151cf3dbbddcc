package dev.skep.yaml.internal.junit;

import com.klarna.hiverunner.HiveShell;
import dev.skep.internal.shell.KnownFailure;
import dev.skep.yaml.YamlTests;
import dev.skep.yaml.internal.format.BadFileException;
import dev.skep.yaml.internal.format.Projects;
import dev.skep.yaml.internal.format.TestFiles;
import dev.skep.yaml.internal.format.TestReader;
import dev.skep.yaml.internal.format.YamlTest;
import dev.skep.yaml.internal.run.KnownFailures;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.junit.platform.commons.support.ReflectionSupport;
import org.junit.platform.engine.EngineDiscoveryRequest;
import org.junit.platform.engine.Filter;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.ClassNameFilter;
import org.junit.platform.engine.discovery.ClassSelector;
import org.junit.platform.engine.discovery.ClasspathRootSelector;
import org.junit.platform.engine.discovery.DirectorySelector;
import org.junit.platform.engine.discovery.FileSelector;
import org.junit.platform.engine.discovery.PackageNameFilter;
import org.junit.platform.engine.discovery.PackageSelector;
import org.junit.platform.engine.discovery.UniqueIdSelector;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.FilePosition;
import org.junit.platform.engine.support.descriptor.FileSource;
import org.opentest4j.TestAbortedException;

/** Fills the engine's tree, of classes, files and tests, with what a request selects. */
final class Discovery {
  private static final String CLASS = "class";
  private static final String FILE = "file";
  private static final String TEST = "test";

  private final TestDescriptor engine;
  private final Projects projects = new Projects();
  private final Map<UniqueId, TestDescriptor> added = new HashMap<>();
  private final Map<UniqueId, String> firstFiles = new HashMap<>();

  /** The present selector asks for this node and all below it. */
  private UniqueId wanted;

  Discovery(TestDescriptor engine) {
    this.engine = engine;
    this.wanted = engine.getUniqueId();
  }

  void select(EngineDiscoveryRequest request) {
    List<Class<?>> classes = classes(request);
    classes.stream().filter(Discovery::isAnnotated).forEach(this::addClass);
    JUnit4Tests.withoutEngine(classes).forEach(this::addClass);
    for (FileSelector selector : request.getSelectorsByType(FileSelector.class)) {
      if (TestFiles.isTest(selector.getPath())) {
        addFile(engine, selector.getPath());
      }
    }
    for (DirectorySelector selector : request.getSelectorsByType(DirectorySelector.class)) {
      if (Files.isDirectory(selector.getPath())) {
        TestFiles.find(selector.getPath()).forEach(file -> addFile(engine, file));
      }
    }
    for (UniqueIdSelector selector : request.getSelectorsByType(UniqueIdSelector.class)) {
      wanted = selector.getUniqueId();
      if (wanted.hasPrefix(engine.getUniqueId()) && !wanted.equals(engine.getUniqueId())) {
        addTop(wanted.getSegments().get(engine.getUniqueId().getSegments().size()));
      }
    }
  }

  private static List<Class<?>> classes(EngineDiscoveryRequest request) {
    Predicate<Class<?>> annotated = Discovery::isAnnotated;
    Predicate<String> named =
        Filter.composeFilters(request.getFiltersByType(ClassNameFilter.class))
            .toPredicate()
            .and(
                Filter.composeFilters(request.getFiltersByType(PackageNameFilter.class))
                    .toPredicate());
    List<Class<?>> classes = new ArrayList<>();
    for (ClassSelector selector : request.getSelectorsByType(ClassSelector.class)) {
      classes.add(selector.getJavaClass());
    }
    for (PackageSelector selector : request.getSelectorsByType(PackageSelector.class)) {
      classes.addAll(
          ReflectionSupport.findAllClassesInPackage(selector.getPackageName(), annotated, named));
    }
    for (ClasspathRootSelector root : request.getSelectorsByType(ClasspathRootSelector.class)) {
      classes.addAll(
          ReflectionSupport.findAllClassesInClasspathRoot(
              root.getClasspathRoot(), annotated, named));
    }
    return classes;
  }

  private static boolean isAnnotated(Class<?> type) {
    return type.isAnnotationPresent(YamlTests.class);
  }

  /** Adds the class or the file with which a unique ID begins. */
  private void addTop(UniqueId.Segment top) {
    if (top.getType().equals(CLASS)) {
      ReflectionSupport.tryToLoadClass(top.getValue()).ifSuccess(this::addClass);
    } else {
      addFile(engine, Path.of(top.getValue()));
    }
  }

  /** Adds a class with {@link YamlTests}, or the failure for a JUnit 4 test that nothing runs. */
  private void addClass(Class<?> type) {
    UniqueId id = engine.getUniqueId().append(CLASS, type.getName());
    TestDescriptor group = add(engine, new TestGroup(id, type.getName(), ClassSource.from(type)));
    if (!isAnnotated(type)) {
      add(
          group,
          SingleTest.failing(
              id.append(TEST, "stranded"), "JUnit 4 tests", null, JUnit4Tests.refusal(type)));
      return;
    }
    for (String name : type.getAnnotation(YamlTests.class).value()) {
      Path path = Path.of(name);
      try {
        List<Path> files = TestFiles.find(path);
        if (files.isEmpty()) {
          throw new BadFileException(
              "There is no *%s file in %s".formatted(TestFiles.SUFFIX, path.toAbsolutePath()));
        }
        files.forEach(file -> addFile(group, file));
      } catch (BadFileException e) {
        addFailure(group, path, e);
      }
    }
  }

  private void addFile(TestDescriptor parent, Path file) {
    List<YamlTest> tests;
    try {
      tests = TestReader.read(file, projects.of(file), named -> {});
    } catch (BadFileException e) {
      addFailure(parent, file, e);
      return;
    }
    UniqueId id = idOf(parent, file);
    // Surefire 3.5.3 counts a test only if its parent bears the full name of the class that it
    // runs, and passes the build whatever becomes of the others. So a class holds its tests itself.
    TestDescriptor group =
        parent.equals(engine)
            ? add(parent, new TestGroup(id, TestFiles.nameOf(file), FileSource.from(file.toFile())))
            : parent;
    for (YamlTest test : tests) {
      add(
          group,
          new SingleTest(
              id.append(TEST, test.name()),
              distinctName(parent, file, test),
              FileSource.from(file.toFile(), FilePosition.from((int) test.place().line())),
              test.skip(),
              () -> run(test)));
    }
  }

  private static void run(YamlTest test) {
    HiveShell.Builder shell =
        test.knownFailure() == null
            ? HiveShell.builder()
            : HiveShell.builder().listener(KnownFailure.MARK);
    Optional<Throwable> known = KnownFailures.run(test, shell, List.of(), List.of());
    if (known.isPresent()) {
      throw new TestAbortedException("Known failure: " + test.knownFailure(), known.get());
    }
  }

  /** Surefire takes two tests of one name in one class for a test and its second try. */
  private String distinctName(TestDescriptor parent, Path file, YamlTest test) {
    String name = TestFiles.nameOf(file);
    String first =
        firstFiles.computeIfAbsent(parent.getUniqueId().append(TEST, test.name()), id -> name);
    return first.equals(name) ? test.name() : test.name() + " in " + name;
  }

  private void addFailure(TestDescriptor parent, Path file, BadFileException failure) {
    FileSource source = FileSource.from(file.toFile());
    add(parent, SingleTest.failing(idOf(parent, file), TestFiles.nameOf(file), source, failure));
  }

  private static UniqueId idOf(TestDescriptor parent, Path file) {
    return parent.getUniqueId().append(FILE, file.toAbsolutePath().normalize().toString());
  }

  /** Adds the node if it is wanted, and returns it, or the same one of an earlier selector. */
  private TestDescriptor add(TestDescriptor parent, TestDescriptor node) {
    UniqueId id = node.getUniqueId();
    if (!id.hasPrefix(wanted) && !wanted.hasPrefix(id)) {
      return node;
    }
    TestDescriptor earlier = added.putIfAbsent(id, node);
    if (earlier != null) {
      return earlier;
    }
    parent.addChild(node);
    return node;
  }
}
