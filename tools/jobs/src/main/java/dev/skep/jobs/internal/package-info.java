/** Runs a shell script in Bash, and decides what it may start and change. */
@NullMarked
package dev.skep.jobs.internal;

import org.jspecify.annotations.NullMarked;
