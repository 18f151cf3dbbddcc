/** The narrow interface between a test and the Hive that runs it, embedded or remote. */
@NullMarked
package dev.skep.internal.sandbox;

import org.jspecify.annotations.NullMarked;
