/** Ways around faults of Hive that a test would meet and production would not. */
@NullMarked
package dev.skep.internal.engine.workarounds;

import org.jspecify.annotations.NullMarked;
