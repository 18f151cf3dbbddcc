/** The command {@code skep diff}, which compares two Hives, or two versions of the scripts. */
@NullMarked
package dev.skep.cli.diff;

import org.jspecify.annotations.NullMarked;
