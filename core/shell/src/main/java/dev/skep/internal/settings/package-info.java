/** Skep's own settings. */
@NullMarked
package dev.skep.internal.settings;

import org.jspecify.annotations.NullMarked;
