/** Places in users' text, and that text as the reports show it. */
@NullMarked
package dev.skep.sql.internal.text;

import org.jspecify.annotations.NullMarked;
