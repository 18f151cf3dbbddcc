/** The rules of coverage, and the queries that measure them. {@link Meter} is the entrance. */
@NullMarked
package dev.skep.coverage.rules;

import org.jspecify.annotations.NullMarked;
