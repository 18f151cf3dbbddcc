/** Compares rows with the expected ones, and describes the difference. */
@NullMarked
package dev.skep.table.internal.compare;

import org.jspecify.annotations.NullMarked;
