/** {@code skep check}: has Hive compile a project's scripts, and collects what it finds. */
@NullMarked
package dev.skep.check.internal;

import org.jspecify.annotations.NullMarked;
