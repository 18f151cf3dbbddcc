/** Scripts, and the statements in them, each of which knows its file and line. */
@NullMarked
package dev.skep.script;

import org.jspecify.annotations.NullMarked;
