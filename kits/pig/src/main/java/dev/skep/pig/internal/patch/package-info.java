/** All that reaches into Pig's private parts. */
@NullMarked
package dev.skep.pig.internal.patch;

import org.jspecify.annotations.NullMarked;
