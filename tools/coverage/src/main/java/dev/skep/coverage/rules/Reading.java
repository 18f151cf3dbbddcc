package dev.skep.coverage.rules;

import org.jspecify.annotations.Nullable;

/**
 * What is known of a rule.
 *
 * @param hits how many rows, pairs or groups met it
 * @param obstacle why it could not be measured, or null
 * @param isLasting whether no other data would remove the obstacle
 */
public record Reading(long hits, @Nullable String obstacle, boolean isLasting) {
  public static final Reading NONE = new Reading(0, null, false);
}
