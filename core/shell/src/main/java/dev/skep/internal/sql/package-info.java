/** What a statement is. It is decided once, by Hive's own rules and parser. */
@NullMarked
package dev.skep.internal.sql;

import org.jspecify.annotations.NullMarked;
