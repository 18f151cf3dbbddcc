/** What coverage and mutation testing share. */
@NullMarked
package dev.skep.coverage.internal;

import org.jspecify.annotations.NullMarked;
