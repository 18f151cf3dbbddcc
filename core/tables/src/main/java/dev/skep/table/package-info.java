/** Typed rows, and assertions on them. */
@NullMarked
package dev.skep.table;

import org.jspecify.annotations.NullMarked;
