package dev.skep.cli.init.model;

import dev.skep.cli.init.model.Flow.OutputColumn;
import dev.skep.internal.sql.SqlNode;
import dev.skep.sql.internal.query.ParsedSql;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Something that the rows of some test should do.
 *
 * @param kind {@link #PASSES}, {@link #HOLDS}, {@link #FILLS}, or a mistake such as "bound"
 * @param node the part of the statement that it is about
 * @param slots the made-up values that are most likely to matter
 * @param mutant for a mistake, the statement with which the rows must give other results
 * @param column the column of an output that the rows must fill
 */
public record Goal(
    String kind,
    ParsedSql sql,
    SqlNode node,
    Set<Slot> slots,
    @Nullable SqlNode mutant,
    @Nullable OutputColumn column) {

  /** A row passes a part of a filter or a join, or comes to a {@code SELECT}. */
  public static final String PASSES = "passes";

  /** A condition, or a part of one, is true. */
  public static final String HOLDS = "holds";

  /** A column of an output has a value other than NULL. */
  public static final String FILLS = "fills";
}
