/** The command {@code skep test}: which tests to run, and when to run them again. */
@NullMarked
package dev.skep.cli.test;

import org.jspecify.annotations.NullMarked;
