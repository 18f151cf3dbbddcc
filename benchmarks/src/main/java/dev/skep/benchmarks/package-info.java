/** The timings that the docs quote. */
@NullMarked
package dev.skep.benchmarks;

import org.jspecify.annotations.NullMarked;
