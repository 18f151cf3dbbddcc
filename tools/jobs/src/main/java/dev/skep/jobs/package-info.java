/** Runs a job that is a shell script from a Java test. */
@NullMarked
package dev.skep.jobs;

import org.jspecify.annotations.NullMarked;
