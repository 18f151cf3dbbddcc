package dev.skep.table.internal.read;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row that has been read.
 *
 * @param values one typed value for each of the table's columns, and null where the source gave
 *     none; the receiver may keep the list and set its values
 * @param given the columns that the source gave, NULL or not; rows share it, so it must not change
 */
public record TypedRow(SourceLine place, List<@Nullable Object> values, BitSet given) {}
