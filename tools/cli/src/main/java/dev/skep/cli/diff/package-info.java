/** The command {@code skep diff}, which runs tests on Hive 3.1 and 4.0 and compares all they do. */
@NullMarked
package dev.skep.cli.diff;

import org.jspecify.annotations.NullMarked;
