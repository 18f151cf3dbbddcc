package dev.skep.table.internal.compare;

/**
 * How rows differ from the expected ones.
 *
 * @param message for people, bounded in length
 * @param expected the expected side, as text for an IDE to compare line by line
 * @param actual the actual side, likewise
 */
public record Difference(String message, String expected, String actual) {}
