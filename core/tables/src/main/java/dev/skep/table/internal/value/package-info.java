/** Turns text and Java objects into typed values, and typed values into text. */
@NullMarked
package dev.skep.table.internal.value;

import org.jspecify.annotations.NullMarked;
