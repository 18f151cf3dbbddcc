package dev.skep.yaml;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.platform.commons.annotation.Testable;

/**
 * Makes an empty class stand for {@code *.skep.yaml} files, as build tools look only for classes.
 * Each test in them is reported by itself.
 *
 * <pre>{@code
 * @YamlTests("src/test/hive")
 * class PipelineTest {}
 * }</pre>
 */
@Documented
@Testable
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface YamlTests {

  /** Files and folders, from the working folder. One that holds no tests is a failure. */
  String[] value() default "src";
}
