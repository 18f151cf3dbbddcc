/** Hadoop inside one JVM: what the Hive engine and the Pig and MapReduce kits call. */
@NullMarked
package dev.skep.hadoop.internal;

import org.jspecify.annotations.NullMarked;
