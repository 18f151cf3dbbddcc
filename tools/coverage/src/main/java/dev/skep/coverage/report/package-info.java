/** The coverage of a whole run, and its reports. {@link CoverageRun} is the entrance. */
@NullMarked
package dev.skep.coverage.report;

import org.jspecify.annotations.NullMarked;
