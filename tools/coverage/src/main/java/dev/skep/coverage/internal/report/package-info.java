/** What was measured, and the files and text that show it. */
@NullMarked
package dev.skep.coverage.internal.report;

import org.jspecify.annotations.NullMarked;
