/** Asks Git what has changed. */
@NullMarked
package dev.skep.cli.git;

import org.jspecify.annotations.NullMarked;
