/** Streams typed rows out of files, inline tables and maps. */
@NullMarked
package dev.skep.table.internal.read;

import org.jspecify.annotations.NullMarked;
