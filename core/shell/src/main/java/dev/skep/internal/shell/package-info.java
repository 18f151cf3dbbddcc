/** What stands between the shell and the sandbox: the plan of a test, and its statements. */
@NullMarked
package dev.skep.internal.shell;

import org.jspecify.annotations.NullMarked;
