/** Python's values and their behaviour, as far as templates of SQL use them. */
@NullMarked
package dev.skep.templates.internal.python;

import org.jspecify.annotations.NullMarked;
