/** Writes a first {@code skep.yaml}. */
@NullMarked
package dev.skep.cli.project;

import org.jspecify.annotations.NullMarked;
