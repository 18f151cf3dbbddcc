/** The versions of Hive that Skep runs. */
@NullMarked
package dev.skep.internal.hive;

import org.jspecify.annotations.NullMarked;
