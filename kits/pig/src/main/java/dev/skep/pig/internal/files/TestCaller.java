package dev.skep.pig.internal.files;

import static java.lang.StackWalker.Option.RETAIN_CLASS_REFERENCE;
import static java.lang.StackWalker.Option.SHOW_REFLECT_FRAMES;

import java.lang.StackWalker.StackFrame;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The part of a test class that JUnit 4 or TestNG is running, as the call stack shows it.
 *
 * @param owner the class that declares the method, or null if the stack does not show one
 */
record TestCaller(Phase phase, @Nullable Class<?> owner, String method) {
  enum Phase {
    /** A suite's set-up, or a rule for a class that the stack does not name. */
    BEFORE_ALL,
    BEFORE_CLASS,
    BEFORE_TEST,
    TEST,
    /**
     * Code that runs after a test, on a thread that the test has started, or under no framework.
     */
    OTHER
  }

  /** What runs below these frames, such as a rule or a constructor, belongs to one test. */
  private static final Set<String> AROUND_ONE_TEST =
      Set.of(
          "org.junit.runners.BlockJUnit4ClassRunner.runChild", "junit.framework.TestCase.runBare");

  static TestCaller find() {
    List<StackFrame> frames =
        StackWalker.getInstance(Set.of(RETAIN_CLASS_REFERENCE, SHOW_REFLECT_FRAMES))
            .walk(Stream::toList);
    Class<?> initializing = null;
    for (int i = 0; i + 1 < frames.size(); i++) {
      StackFrame frame = frames.get(i);
      if (frame.getMethodName().equals("<clinit>")) {
        initializing = frame.getDeclaringClass();
      } else if (AROUND_ONE_TEST.contains(frame.getClassName() + "." + frame.getMethodName())) {
        return new TestCaller(
            initializing == null ? Phase.BEFORE_TEST : Phase.BEFORE_CLASS, initializing, "");
      } else if (frames.get(i + 1).getClassName().startsWith("jdk.internal.reflect.")) {
        // A framework calls by reflection. A test that calls its own set-up method does not.
        Optional<Phase> phase = phaseOf(frame);
        if (phase.isPresent()) {
          Class<?> owner = frame.getDeclaringClass();
          boolean suite = annotations(owner).anyMatch("SuiteClasses"::equals);
          return new TestCaller(
              suite ? Phase.BEFORE_ALL : phase.get(),
              owner,
              owner.getName() + "." + frame.getMethodName());
        }
      }
    }
    boolean underFramework =
        frames.stream()
            .anyMatch(
                frame ->
                    frame
                        .getClassName()
                        .matches("org\\.junit\\.runners\\.ParentRunner|org\\.testng\\.TestNG"));
    return new TestCaller(underFramework ? Phase.BEFORE_ALL : Phase.OTHER, null, "");
  }

  private static Optional<Phase> phaseOf(StackFrame frame) {
    Class<?> owner = frame.getDeclaringClass();
    return Arrays.stream(owner.getDeclaredMethods())
        .filter(method -> method.getName().equals(frame.getMethodName()))
        .flatMap(TestCaller::phases)
        .findFirst();
  }

  /** TestNG lets a class carry the annotation for its methods, and JUnit 3 goes by their names. */
  private static Stream<Phase> phases(Method method) {
    return Stream.of(
            annotations(method),
            annotations(method.getDeclaringClass()),
            method.getName().startsWith("test") ? Stream.of("Test") : Stream.<String>empty())
        .flatMap(names -> names)
        .flatMap(name -> Stream.ofNullable(markedBy(name)));
  }

  private static @Nullable Phase markedBy(String annotation) {
    return switch (annotation) {
      case "BeforeSuite", "BeforeTest" -> Phase.BEFORE_ALL;
      case "BeforeClass" -> Phase.BEFORE_CLASS;
      case "Before", "BeforeMethod" -> Phase.BEFORE_TEST;
      case "Test" -> Phase.TEST;
      case "After", "AfterClass", "AfterMethod" -> Phase.OTHER;
      default -> null;
    };
  }

  private static Stream<String> annotations(AnnotatedElement element) {
    return Arrays.stream(element.getAnnotations())
        .map(annotation -> annotation.annotationType().getSimpleName());
  }
}
