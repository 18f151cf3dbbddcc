/** Runs MapReduce jobs in this JVM, on the real map and reduce tasks of Hadoop. */
@NullMarked
package dev.skep.hadoop.internal.job;

import org.jspecify.annotations.NullMarked;
