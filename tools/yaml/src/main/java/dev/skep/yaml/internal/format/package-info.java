/** Finds and reads {@code *.skep.yaml} files, without starting Hive. */
@NullMarked
package dev.skep.yaml.internal.format;

import org.jspecify.annotations.NullMarked;
