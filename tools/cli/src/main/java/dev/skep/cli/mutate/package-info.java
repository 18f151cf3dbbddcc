/** The command {@code skep mutate}. */
@NullMarked
package dev.skep.cli.mutate;

import org.jspecify.annotations.NullMarked;
