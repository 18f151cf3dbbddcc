/** Skep's own annotations. */
@NullMarked
package dev.skep.annotations;

import org.jspecify.annotations.NullMarked;
