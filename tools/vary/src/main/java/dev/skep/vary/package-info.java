/** Runs a passing test again under conditions that must not change a right script's answer. */
@NullMarked
package dev.skep.vary;

import org.jspecify.annotations.NullMarked;
