package dev.skep.testing;

import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.Tag;

/**
 * Marks a test that is long or cannot depend on the Hive. To save time, the build runs it only on
 * Hive 4.0.
 */
@Tag("any-hive")
@Inherited
@Retention(RetentionPolicy.RUNTIME)
public @interface OnDefaultHiveOnly {}
