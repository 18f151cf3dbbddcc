package com.klarna.hiverunner.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a {@code String}, {@code File} or {@code Path} field as a script to run before those under
 * test. Fields run superclass first, then as declared. Files are read as UTF-8.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface HiveSetupScript {}
