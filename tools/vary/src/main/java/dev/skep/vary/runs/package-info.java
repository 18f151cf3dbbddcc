/** Records what a run of a test did, and compares two such records. */
@NullMarked
package dev.skep.vary.runs;

import org.jspecify.annotations.NullMarked;
