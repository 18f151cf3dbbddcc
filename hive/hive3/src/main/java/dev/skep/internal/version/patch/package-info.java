/** Edits to the classes of Hive 3.1, which was built for Java 8. Each has a class of its own. */
@NullMarked
package dev.skep.internal.version.patch;

import org.jspecify.annotations.NullMarked;
