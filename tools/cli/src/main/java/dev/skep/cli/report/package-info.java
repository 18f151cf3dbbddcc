/** How tests ended, for a terminal and for a CI server. */
@NullMarked
package dev.skep.cli.report;

import org.jspecify.annotations.NullMarked;
