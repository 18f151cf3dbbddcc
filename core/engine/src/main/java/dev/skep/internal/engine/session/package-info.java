/** One test's Hive session, and what happens around each of its statements. */
@NullMarked
package dev.skep.internal.engine.session;

import org.jspecify.annotations.NullMarked;
