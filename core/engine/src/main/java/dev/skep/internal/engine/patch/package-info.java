/** Edits the engines' classes in memory, where they offer no extension point. */
@NullMarked
package dev.skep.internal.engine.patch;

import org.jspecify.annotations.NullMarked;
