/** The folders that stand in for a cluster's file system, and how long their files last. */
@NullMarked
package dev.skep.pig.internal.files;

import org.jspecify.annotations.NullMarked;
