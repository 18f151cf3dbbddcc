/** The settings that Skep changes, and how they are layered with the user's. */
@NullMarked
package dev.skep.internal.engine.conf;

import org.jspecify.annotations.NullMarked;
