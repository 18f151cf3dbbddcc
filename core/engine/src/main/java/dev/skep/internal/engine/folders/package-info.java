/** Skep's temporary folders. */
@NullMarked
package dev.skep.internal.engine.folders;

import org.jspecify.annotations.NullMarked;
