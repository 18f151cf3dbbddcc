package dev.skep.internal.engine.metastore.memory;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.StatObjectConverter;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsData;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsObj;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.model.MTableColumnStatistics;
import org.jspecify.annotations.Nullable;

/** One column's statistics over several partitions, as the SQL of Hive's store adds them up. */
record ColumnTotals(List<MTableColumnStatistics> rows) {

  /** Hive casts a decimal's bounds to Derby's plain DECIMAL, which has this many digits. */
  private static final int DECIMAL_DIGITS = 5;

  private interface Field<T> {
    @Nullable T of(MTableColumnStatistics row);
  }

  ColumnStatisticsObj toStatistics(double distinctTuner) throws MetaException {
    String type = rows.get(0).getColType();
    for (MTableColumnStatistics row : rows) {
      // That SQL also divides each range by the number of distinct values, and fails if it cannot.
      Long low = row.getLongLowValue();
      Long high = row.getLongHighValue();
      boolean bounded =
          high != null || row.getDoubleHighValue() != null || row.getDecimalHighValue() != null;
      NeedsDatabase.unless(
          row.getColType().equals(type)
              && !(bounded && Objects.equals(row.getNumDVs(), 0L))
              && (low == null || high == null || high - low >= 0),
          "statistics on which Hive's SQL may fail");
    }
    ColumnStatisticsData data = new ColumnStatisticsData();
    StatObjectConverter.fillColumnStatisticsData(
        type,
        data,
        min(MTableColumnStatistics::getLongLowValue),
        max(MTableColumnStatistics::getLongHighValue),
        min(MTableColumnStatistics::getDoubleLowValue),
        max(MTableColumnStatistics::getDoubleHighValue),
        min(row -> whole(row.getDecimalLowValue())),
        max(row -> whole(row.getDecimalHighValue())),
        sum(MTableColumnStatistics::getNumNulls),
        max(MTableColumnStatistics::getNumDVs),
        max(MTableColumnStatistics::getAvgColLen),
        max(MTableColumnStatistics::getMaxColLen),
        sum(MTableColumnStatistics::getNumTrues),
        sum(MTableColumnStatistics::getNumFalses),
        null,
        null,
        null,
        sum(MTableColumnStatistics::getNumDVs),
        false,
        distinctTuner);
    return new ColumnStatisticsObj(rows.get(0).getColName(), type, data);
  }

  private static @Nullable BigDecimal whole(@Nullable String decimal) {
    BigDecimal whole =
        decimal == null ? null : new BigDecimal(decimal).setScale(0, RoundingMode.DOWN);
    NeedsDatabase.unless(whole == null || whole.precision() <= DECIMAL_DIGITS, "a large decimal");
    return whole;
  }

  private <T extends Comparable<T>> @Nullable T min(Field<T> field) {
    return known(field).min(Comparator.naturalOrder()).orElse(null);
  }

  private <T extends Comparable<T>> @Nullable T max(Field<T> field) {
    return known(field).max(Comparator.naturalOrder()).orElse(null);
  }

  private @Nullable Long sum(Field<Long> field) {
    return known(field).reduce(Long::sum).orElse(null);
  }

  private <T> Stream<T> known(Field<T> field) {
    return rows.stream().flatMap(row -> Stream.ofNullable(field.of(row)));
  }
}
