/** Takes a query's rows from Hive as objects, before HiveServer2 turns them into text. */
@NullMarked
package dev.skep.internal.engine.result;

import org.jspecify.annotations.NullMarked;
