/** The command {@code skep check}. */
@NullMarked
package dev.skep.cli.check;

import org.jspecify.annotations.NullMarked;
