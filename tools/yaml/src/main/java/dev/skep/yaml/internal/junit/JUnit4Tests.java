package dev.skep.yaml.internal.junit;

import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;

/**
 * Finds the JUnit 4 tests that nothing would run. With any engine on the class path, Surefire moves
 * to the JUnit Platform, and there it passes over them in silence unless Vintage is present too.
 */
final class JUnit4Tests {
  private static final String VINTAGE = "org.junit.vintage.engine.VintageTestEngine";
  private static final Set<String> MARKS = Set.of("org.junit.Test", "org.junit.runner.RunWith");

  private JUnit4Tests() {}

  static List<Class<?>> withoutEngine(List<Class<?>> classes) {
    return ReflectionSupport.tryToLoadClass(VINTAGE).toOptional().isPresent()
        ? List.of()
        : classes.stream().filter(JUnit4Tests::isJUnit4).toList();
  }

  static IllegalStateException refusal(Class<?> type) {
    return new IllegalStateException(
        type.getName()
            + " is a JUnit 4 test, which the JUnit Platform cannot run by itself. Add the test"
            + " dependency org.junit.vintage:junit-vintage-engine.");
  }

  private static boolean isJUnit4(Class<?> type) {
    return !Modifier.isAbstract(type.getModifiers())
        && Stream.<AnnotatedElement>concat(
                Stream.of(type),
                ReflectionSupport.streamMethods(type, any -> true, HierarchyTraversalMode.TOP_DOWN))
            .flatMap(element -> Stream.of(element.getAnnotations()))
            .anyMatch(annotation -> MARKS.contains(annotation.annotationType().getName()));
  }
}
