/** Runs jobs in other JVMs, and replaces those that die or hang. It knows nothing of Hive. */
@NullMarked
package dev.skep.cli.worker;

import org.jspecify.annotations.NullMarked;
