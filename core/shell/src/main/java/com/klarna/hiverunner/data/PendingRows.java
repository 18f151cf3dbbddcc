package com.klarna.hiverunner.data;

import dev.skep.internal.sandbox.FixtureRow;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows that wait for a commit. Those of a large fixture are packed, so that it fits the heap.
 */
final class PendingRows {

  /** This many cells take about 40 MB. Packing smaller fixtures would only cost time. */
  private static final int MAX_LOOSE_CELLS = 1_000_000;

  private record Loose(List<@Nullable Object> values, BitSet given, Object origin)
      implements FixtureRow {
    @Override
    public boolean leavesOut(int column) {
      return !given.get(column);
    }

    @Override
    public String place() {
      return origin.toString();
    }
  }

  @SuppressWarnings(
      "ArrayRecordComponent") // Rows are never compared, and their bytes never change.
  private record Packed(RowPacker packer, byte[] bytes, BitSet given, Object origin)
      implements FixtureRow {

    @Override
    public boolean leavesOut(int column) {
      return !given.get(column);
    }

    @Override
    public List<@Nullable Object> values() {
      return packer.unpack(bytes);
    }

    @Override
    public String place() {
      return origin.toString();
    }
  }

  private final List<FixtureRow> rows = new ArrayList<>();
  private @Nullable RowPacker packer;

  /**
   * Adds a row.
   *
   * @param given the columns that are not left out; it is kept, and must not change
   * @param origin its {@code toString} tells where the user wrote the row
   */
  void add(List<@Nullable Object> values, BitSet given, Object origin) {
    if ((long) rows.size() * values.size() < MAX_LOOSE_CELLS) {
      rows.add(new Loose(values, given, origin));
      return;
    }
    if (packer == null) {
      packer = new RowPacker();
    }
    rows.add(new Packed(packer, packer.pack(values), given, origin));
  }

  FixtureRow last() {
    return rows.get(rows.size() - 1);
  }

  int size() {
    return rows.size();
  }

  void keepFirst(int count) {
    rows.subList(count, rows.size()).clear();
  }

  List<FixtureRow> all() {
    return List.copyOf(rows);
  }
}
