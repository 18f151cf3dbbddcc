/** What Hive 4.0 and all later Hives have in common. No class here is loaded on Hive 3. */
@NullMarked
package dev.skep.internal.engine.hive4;

import org.jspecify.annotations.NullMarked;
