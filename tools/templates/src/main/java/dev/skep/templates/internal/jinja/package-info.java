/** Parses and renders a template as Jinja2 does, and refuses what it cannot render in that way. */
@NullMarked
package dev.skep.templates.internal.jinja;

import org.jspecify.annotations.NullMarked;
