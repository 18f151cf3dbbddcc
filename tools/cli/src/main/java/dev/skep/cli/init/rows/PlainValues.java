package dev.skep.cli.init.rows;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.skep.cli.init.model.Moment;
import dev.skep.cli.init.model.Slot;
import dev.skep.cli.init.model.Slot.Trait;
import dev.skep.cli.init.model.ValueKind;
import dev.skep.table.schema.ColumnType;
import dev.skep.table.schema.ColumnType.Primitive;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Plausible values, which differ from row to row and from column to column. */
final class PlainValues {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** The kind of a slot, how many slots of that kind came before it, and its own word. */
  private record Series(ValueKind kind, int index, String word) {}

  private final LocalDate day;
  private final Map<Slot, Map<Integer, String>> known = new HashMap<>();
  private final Map<Slot, Series> series = new HashMap<>();
  private final Map<ValueKind, Integer> counts = new EnumMap<>(ValueKind.class);

  /** Takes the day that the script is about. */
  PlainValues(LocalDate day) {
    this.day = day;
  }

  ValueKind kind(Slot slot) {
    return series(slot).kind;
  }

  /** The value of a slot that has no parts. */
  @Nullable String of(MadeUpRow row, Slot slot) {
    if (row.chosen().containsKey(slot)) {
      return row.chosen().get(slot);
    }
    // Each further partition is a further folder, which only costs time.
    return known
        .computeIfAbsent(slot, any -> new HashMap<>())
        .computeIfAbsent(
            slot.is(Trait.PARTITION) ? 1 : row.number(), number -> plain(slot, number));
  }

  private String plain(Slot slot, int number) {
    boolean isPartition = slot.is(Trait.PARTITION);
    int index = series(slot).index;
    LocalDateTime time = day.atTime(8, 0).plusMinutes((index * 95L + number * 20L) % 900);
    int amount = 3 + (number * 7 + index * 11) % 47;
    String value =
        switch (kind(slot)) {
          case DATE, MONTH, COMPACT_DATE ->
              new Moment(time.minusDays(isPartition ? 0 : index * 3L + number - 1), kind(slot))
                  .toString();
          case TIME, EPOCH_SECONDS, EPOCH_MILLIS -> new Moment(time, kind(slot)).toString();
          case IDENTIFIER -> String.valueOf(100 * (index + 1) + number);
          case WHOLE -> String.valueOf(whole(slot.name(), isPartition, amount));
          case FRACTION -> fraction(slot, amount, number + index);
          case FLAG -> "true";
          case TEXT -> text(series(slot).word, number);
        };
    return value.substring(Math.max(0, value.length() - Candidates.maxLength(slot.type())));
  }

  /** The whole value of a column: text, or lists and maps of text and numbers. */
  @Nullable Object whole(MadeUpRow row, Slot slot) {
    if (slot.parts().isEmpty() || row.chosen().containsKey(slot)) {
      return slot.type() instanceof ColumnType.UnionType ? null : of(row, slot);
    }
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    for (Map.Entry<String, Slot> part : slot.parts().entrySet()) {
      Object value = whole(row, part.getValue());
      boolean isNumber =
          value instanceof String text
              && text.matches("-?(0|[1-9]\\d*)(\\.\\d+)?")
              && kind(part.getValue()) != ValueKind.TEXT;
      if (value != null || slot.type() instanceof ColumnType.StructType) {
        members.put(part.getKey(), isNumber ? new BigDecimal("" + value) : value);
      }
    }
    if (slot.separator().isPresent()) {
      return members.values().stream()
          .map(PlainValues::asText)
          .collect(joining(slot.separator().get()));
    }
    boolean isList = slot.parts().containsKey("0") && !(slot.type() instanceof ColumnType.MapType);
    Object value = isList ? new ArrayList<>(members.values()) : members;
    return slot.type() == Primitive.STRING && !slot.isInJson() ? asText(value) : value;
  }

  static String asText(@Nullable Object value) {
    return value instanceof Map || value instanceof List
        ? JSON.valueToTree(value).toString()
        : "" + value;
  }

  private Series series(Slot slot) {
    return series.computeIfAbsent(
        slot.leader(),
        one -> new Series(one.kind(), counts.merge(one.kind(), 1, Integer::sum) - 1, word(one)));
  }

  /** Columns of one name get different words, so that a test notices if they change places. */
  private String word(Slot slot) {
    String word = slot.name().replaceFirst("^[a-z]{1,2}_(?=.{3})", "");
    boolean isTaken = series.values().stream().anyMatch(other -> other.word.equals(word));
    return isTaken ? slot.table().replaceFirst(".*[._]", "") + "_" + word : word;
  }

  private int whole(String name, boolean isPartition, int amount) {
    return switch (name.replaceFirst(".*_", "")) {
      case "year" -> day.getYear() - (isPartition ? 0 : amount % 3);
      case "month", "moy" -> isPartition ? day.getMonthValue() : 1 + amount % 12;
      case "day", "dom" -> isPartition ? day.getDayOfMonth() : 1 + amount % 28;
      case "hour" -> amount % 24;
      case "age" -> 18 + amount;
      default -> amount;
    };
  }

  /** Quarters are exact in binary, so sums do not depend on their order. */
  private static String fraction(Slot slot, int amount, int number) {
    BigDecimal value =
        slot.name().matches(".*(rate|ratio|tax|discount)")
            ? BigDecimal.valueOf(1 + amount % 9, 2)
            : BigDecimal.valueOf(amount * 100L + 25L * (1 + number % 3), 2);
    if (slot.type() instanceof ColumnType.DecimalType type) {
      value =
          value
              .remainder(BigDecimal.ONE.movePointRight(type.precision() - type.scale()))
              .setScale(Math.min(2, type.scale()), RoundingMode.UP);
    }
    return value.toPlainString();
  }

  private static String text(String name, int number) {
    return switch (name.replaceFirst(".*_", "")) {
      case "email", "mail" -> "user" + number + "@example.com";
      case "url", "uri", "referer", "referrer" -> "https://example.com/page" + number;
      case "ip" -> "192.0.2." + number;
      case "phone", "tel" -> "202555%04d".formatted(100 + number);
      default -> name + (name.matches(".*\\d") ? "_" : "") + number;
    };
  }
}
