package dev.skep.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Set-up that runs once for a test class. Each test starts from the state that it left, and the
 * changes of each test are rolled back.
 *
 * <p>Put it on the class, to name scripts, or on a static method that takes a {@code HiveShell}.
 * Those of enclosing classes and superclasses run first, and the methods of one class run in the
 * order of their names. They see the configuration and {@code @HiveProperties}; setup scripts,
 * resources and scripts under test still run for each test.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface ClassFixture {

  /** Class-path resources in UTF-8, run in this order before any fixture method. */
  String[] files() default {};

  /**
   * Whether the shell has started when the method is called; if not, the method may configure it,
   * and may call {@code start()}.
   */
  boolean autoStart() default true;
}
