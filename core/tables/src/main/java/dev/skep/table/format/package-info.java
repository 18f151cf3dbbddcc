/** How rows and values are written in a file or an inline table. */
@NullMarked
package dev.skep.table.format;

import org.jspecify.annotations.NullMarked;
