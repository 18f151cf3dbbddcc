/** Runs map tasks, the shuffle and reduce tasks in memory, and checks their results. Not API. */
@NullMarked
package dev.skep.mapreduce.internal;

import org.jspecify.annotations.NullMarked;
