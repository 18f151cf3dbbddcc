/** Jinjava, held to what Jinja itself would do, and with no way into Java. */
@NullMarked
package dev.skep.templates.internal.jinja;

import org.jspecify.annotations.NullMarked;
