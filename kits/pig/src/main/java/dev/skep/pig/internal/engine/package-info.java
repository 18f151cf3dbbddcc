/** Runs a script on Pig, inside this JVM. */
@NullMarked
package dev.skep.pig.internal.engine;

import org.jspecify.annotations.NullMarked;
