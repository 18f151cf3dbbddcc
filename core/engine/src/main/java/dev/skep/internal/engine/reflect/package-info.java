/** Every use of Hive's private parts. A test fails if one of them moves. */
@NullMarked
package dev.skep.internal.engine.reflect;

import org.jspecify.annotations.NullMarked;
