/** Finds out, by queries of its own, what the data of a test exercises in a statement. */
@NullMarked
package dev.skep.coverage.internal.measure;

import org.jspecify.annotations.NullMarked;
