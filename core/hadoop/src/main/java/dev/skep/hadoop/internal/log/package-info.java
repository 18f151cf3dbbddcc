/** Keeps the engines' logs off the console, and collects them for a failed test. */
@NullMarked
package dev.skep.hadoop.internal.log;

import org.jspecify.annotations.NullMarked;
