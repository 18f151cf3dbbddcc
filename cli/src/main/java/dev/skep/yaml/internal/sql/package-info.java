/** Learns about a statement from Hive's own parser. */
@NullMarked
package dev.skep.yaml.internal.sql;

import org.jspecify.annotations.NullMarked;
