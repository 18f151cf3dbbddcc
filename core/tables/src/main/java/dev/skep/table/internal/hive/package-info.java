/** Decodes what HiveServer2 returns, without depending on Hive. */
@NullMarked
package dev.skep.table.internal.hive;

import org.jspecify.annotations.NullMarked;
