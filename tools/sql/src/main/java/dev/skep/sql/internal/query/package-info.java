/** The queries in a statement: what each reads, what its names mean, and where it is written. */
@NullMarked
package dev.skep.sql.internal.query;

import org.jspecify.annotations.NullMarked;
