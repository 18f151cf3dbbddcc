/** Work that Hive would do and a test does not need. None of it changes an answer. */
@NullMarked
package dev.skep.internal.engine.speedups;

import org.jspecify.annotations.NullMarked;
