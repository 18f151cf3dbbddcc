/** The {@code skep} command. None of this is for use from Java. */
@NullMarked
package dev.skep.cli;

import org.jspecify.annotations.NullMarked;
