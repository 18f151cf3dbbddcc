/** Work that would fall on the first test, done side by side instead. */
@NullMarked
package dev.skep.internal.engine.startup;

import org.jspecify.annotations.NullMarked;
