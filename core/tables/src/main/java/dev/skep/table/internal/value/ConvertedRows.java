package dev.skep.table.internal.value;

import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/**
 * Unmodifiable rows whose values already have the classes of their columns' types, so that a table
 * can keep them without converting each again.
 */
public final class ConvertedRows extends AbstractList<List<@Nullable Object>>
    implements RandomAccess {

  private final List<List<@Nullable Object>> rows;

  /** Takes over the list, whose rows and nested values must be unmodifiable. */
  public ConvertedRows(List<List<@Nullable Object>> rows) {
    this.rows = rows;
  }

  @Override
  public List<@Nullable Object> get(int index) {
    return rows.get(index);
  }

  @Override
  public int size() {
    return rows.size();
  }
}
