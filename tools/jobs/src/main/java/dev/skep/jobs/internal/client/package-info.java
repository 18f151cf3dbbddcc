/** The commands of Hive and Hadoop that a job calls, answered from the test's sandbox. */
@NullMarked
package dev.skep.jobs.internal.client;

import org.jspecify.annotations.NullMarked;
