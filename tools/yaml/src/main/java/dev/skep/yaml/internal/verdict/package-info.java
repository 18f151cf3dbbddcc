/** Decides what the run of a test means, where the test says that it is known to fail. */
@NullMarked
package dev.skep.yaml.internal.verdict;

import org.jspecify.annotations.NullMarked;
