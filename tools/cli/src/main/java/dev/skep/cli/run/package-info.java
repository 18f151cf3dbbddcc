/** The command {@code skep run}, which prints the results of scripts. */
@NullMarked
package dev.skep.cli.run;

import org.jspecify.annotations.NullMarked;
