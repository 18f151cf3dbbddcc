/** Makes up small sets of rows that tell a script from its mutants, and prints them as tests. */
@NullMarked
package dev.skep.cli.init.rows;

import org.jspecify.annotations.NullMarked;
