package dev.skep.testing;

import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.Tag;

/** Marks a test of something that Hive 3 lacks. */
@Tag("hive4")
@Inherited
@Retention(RetentionPolicy.RUNTIME)
public @interface OnlyOnHive4 {

  /** What Hive 3 does instead. */
  String value();
}
