package dev.skep.check.internal.rules;

import dev.skep.internal.sql.SqlNode;

/**
 * A likely mistake in a statement.
 *
 * @param message what is wrong, on one line
 * @param fix what to write instead, in whole sentences
 */
public record Warning(Rule rule, SqlNode at, String message, String fix) {}
