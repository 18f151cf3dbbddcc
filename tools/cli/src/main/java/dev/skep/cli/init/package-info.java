/** The command {@code skep init}, which writes a first test for a script. */
@NullMarked
package dev.skep.cli.init;

import org.jspecify.annotations.NullMarked;
