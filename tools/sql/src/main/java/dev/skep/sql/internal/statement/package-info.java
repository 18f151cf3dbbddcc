/** Learns about a statement from Hive's own parser. */
@NullMarked
package dev.skep.sql.internal.statement;

import org.jspecify.annotations.NullMarked;
