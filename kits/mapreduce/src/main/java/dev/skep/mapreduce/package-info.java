/** Drivers and approvals for jobs written against {@code org.apache.hadoop.mapreduce}. */
@NullMarked
package dev.skep.mapreduce;

import org.jspecify.annotations.NullMarked;
