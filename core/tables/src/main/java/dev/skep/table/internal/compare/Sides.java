package dev.skep.table.internal.compare;

import dev.skep.table.schema.Column;
import java.util.List;

/** The rows to compare, each with one value for each of the columns. */
record Sides(List<Column> columns, List<List<?>> expected, List<List<?>> actual) {}
