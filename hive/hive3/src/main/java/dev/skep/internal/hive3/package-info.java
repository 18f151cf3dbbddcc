/** What the engine must do differently on Hive 3.1. */
@NullMarked
package dev.skep.internal.hive3;

import org.jspecify.annotations.NullMarked;
