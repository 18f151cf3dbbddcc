package dev.skep.testing;

import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.Tag;

/**
 * Marks a test that passes on Hive 3 too, but is long or does not depend on the version. To save
 * time, the build runs it only on Hive 4.
 */
@Tag("any-hive")
@Inherited
@Retention(RetentionPolicy.RUNTIME)
public @interface EnoughOnHive4 {}
