/** Hive inside the test JVM: one engine, leased to one test at a time. */
@NullMarked
package dev.skep.internal.engine;

import org.jspecify.annotations.NullMarked;
