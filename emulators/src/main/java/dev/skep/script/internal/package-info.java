/** Finds emulators and follows imports. Not part of the API. */
@NullMarked
package dev.skep.script.internal;

import org.jspecify.annotations.NullMarked;
