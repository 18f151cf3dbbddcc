/** File systems that keep a test's writes inside its sandbox. */
@NullMarked
package dev.skep.hadoop.internal.fs;

import org.jspecify.annotations.NullMarked;
