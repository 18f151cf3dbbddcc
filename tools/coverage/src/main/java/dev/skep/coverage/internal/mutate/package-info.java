/** Plants one mistake at a time in a script, while a test runs it. */
@NullMarked
package dev.skep.coverage.internal.mutate;

import org.jspecify.annotations.NullMarked;
