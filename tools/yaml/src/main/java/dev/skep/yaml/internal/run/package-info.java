/** Runs one YAML test on a shell. */
@NullMarked
package dev.skep.yaml.internal.run;

import org.jspecify.annotations.NullMarked;
