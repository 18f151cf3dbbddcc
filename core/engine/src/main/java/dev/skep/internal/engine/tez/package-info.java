/**
 * Runs Hive's DAGs on Tez's own application master and task runtime, with threads for containers.
 *
 * <p>Tez's local mode would copy Hive's jar for each task, poll for work, print to the console and
 * keep a session's settings and jars until it ends.
 */
@NullMarked
package dev.skep.internal.engine.tez;

import org.jspecify.annotations.NullMarked;
