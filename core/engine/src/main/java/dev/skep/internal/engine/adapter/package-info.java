/** The interface behind which the engine finds all that differs between Hives. */
@NullMarked
package dev.skep.internal.engine.adapter;

import org.jspecify.annotations.NullMarked;
