package dev.skep.templates.internal.python;

/**
 * The result of the filter {@code safe}. It is no plain string, as it escapes what is added to it.
 */
public record Markup(String text) {}
