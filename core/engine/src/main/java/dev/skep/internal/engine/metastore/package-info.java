/** The metastore's Derby database, and its reset below Hive. */
@NullMarked
package dev.skep.internal.engine.metastore;

import org.jspecify.annotations.NullMarked;
