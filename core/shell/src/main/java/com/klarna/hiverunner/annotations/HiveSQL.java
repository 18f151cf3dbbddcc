package com.klarna.hiverunner.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the one {@code HiveShell} field that receives the shell; in Jupiter, also a parameter of
 * the test method.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.PARAMETER})
public @interface HiveSQL {

  /** The scripts under test: class-path resources, run in this order at the end of the start. */
  String[] files() default {};

  /**
   * Whether the shell starts before {@code @Before} or {@code @BeforeEach}; if not, the test calls
   * {@code start()}.
   */
  boolean autoStart() default true;

  /** The encoding of {@link #files()} and of what they import; UTF-8 if empty. */
  String encoding() default "";
}
