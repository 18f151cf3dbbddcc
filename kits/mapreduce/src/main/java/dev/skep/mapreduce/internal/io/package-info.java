/** Keys and values as bytes, through Hadoop's serializations. Not API. */
@NullMarked
package dev.skep.mapreduce.internal.io;

import org.jspecify.annotations.NullMarked;
