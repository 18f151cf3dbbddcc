/** The warnings of {@code skep check}: what compiles, and is almost surely wrong. */
@NullMarked
package dev.skep.check.internal.rules;

import org.jspecify.annotations.NullMarked;
