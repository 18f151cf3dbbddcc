/** How Skep's JVMs are started, by bin/skep and by the Maven plugin. */
@NullMarked
package dev.skep.cli.launch;

import org.jspecify.annotations.NullMarked;
