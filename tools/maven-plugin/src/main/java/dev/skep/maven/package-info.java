/** The goals of skep-maven-plugin. Hive runs in JVMs of their making, and never in Maven. */
@NullMarked
package dev.skep.maven;

import org.jspecify.annotations.NullMarked;
