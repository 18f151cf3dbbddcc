/** What differs between Hive versions. Each version's module has these classes. */
@NullMarked
package dev.skep.internal.version;

import org.jspecify.annotations.NullMarked;
