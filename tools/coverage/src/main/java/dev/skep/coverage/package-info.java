/**
 * Shows what tests miss. The packages here are the entrances for Skep's own tools, and may change
 * in any release:
 *
 * <ul>
 *   <li>{@code rules} measures what the rows of one test do in its statements;
 *   <li>{@code report} adds up the tests of a run, and writes the reports on their coverage;
 *   <li>{@code mutation} finds mutants, tries them, and writes the reports on them.
 * </ul>
 */
@NullMarked
package dev.skep.coverage;

import org.jspecify.annotations.NullMarked;
