/**
 * What the drivers of Hadoop's two APIs share. Tests call these methods but never name the classes.
 */
@NullMarked
package dev.skep.mapreduce.driver;

import org.jspecify.annotations.NullMarked;
