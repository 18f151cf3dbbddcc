/** A Pig script as text: its statements, what a test replaces, and where each line came from. */
@NullMarked
package dev.skep.pig.internal.script;

import org.jspecify.annotations.NullMarked;
