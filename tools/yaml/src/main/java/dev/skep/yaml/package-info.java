/** Runs tests that are written as YAML on the JUnit Platform. */
@NullMarked
package dev.skep.yaml;

import org.jspecify.annotations.NullMarked;
