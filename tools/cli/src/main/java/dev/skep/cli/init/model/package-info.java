/**
 * A small model of a script, which works out its tables from a few rows in under a millisecond.
 * That is fast enough to try thousands of rows on each mutant. The model only guides the choice of
 * rows: what a test expects always comes from Hive, so a fault here cannot make a test wrong.
 */
@NullMarked
package dev.skep.cli.init.model;

import org.jspecify.annotations.NullMarked;
