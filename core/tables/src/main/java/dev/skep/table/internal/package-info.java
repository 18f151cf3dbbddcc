/** What Skep's other modules share. Not API: nothing here or below is kept compatible. */
@NullMarked
package dev.skep.table.internal;

import org.jspecify.annotations.NullMarked;
