/** Unit tests for Pig scripts: start at {@link dev.skep.pig.PigTest}. */
@NullMarked
package dev.skep.pig;

import org.jspecify.annotations.NullMarked;
