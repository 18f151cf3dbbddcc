/** What all commands share: their options, exit codes and refusals. */
@NullMarked
package dev.skep.cli.options;

import org.jspecify.annotations.NullMarked;
