/** Drivers for jobs written against Hadoop's older API, {@code org.apache.hadoop.mapred}. */
@NullMarked
package dev.skep.mapreduce.mapred;

import org.jspecify.annotations.NullMarked;
