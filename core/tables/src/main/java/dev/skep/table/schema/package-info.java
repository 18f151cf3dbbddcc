/** Columns and their types. */
@NullMarked
package dev.skep.table.schema;

import org.jspecify.annotations.NullMarked;
