/** The inputs and outputs of a driver. */
@NullMarked
package dev.skep.mapreduce.types;

import org.jspecify.annotations.NullMarked;
