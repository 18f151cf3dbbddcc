/** Runs what a test starts with, and lets tests with the same set-up share its result. */
@NullMarked
package dev.skep.internal.setup;

import org.jspecify.annotations.NullMarked;
