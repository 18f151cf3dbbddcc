package dev.skep.cli.init.rows;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.skep.cli.init.model.ScriptModel;
import dev.skep.cli.init.model.Slot;
import dev.skep.cli.init.model.Slot.Trait;
import dev.skep.cli.init.model.Value;
import dev.skep.cli.init.model.ValueKind;
import dev.skep.table.schema.ColumnType;
import dev.skep.table.schema.ColumnType.Primitive;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Plausible values, which differ from row to row and from column to column. */
final class PlainValues {
  /** Jackson's usual factory would write 100 as 1E+2. */
  private static final ObjectMapper JSON =
      new ObjectMapper().setNodeFactory(new JsonNodeFactory(true));

  private final ScriptModel model;

  /** The slots of each kind that have had a value. The place of each sets its values apart. */
  private final Map<ValueKind, List<Slot>> byKind = new EnumMap<>(ValueKind.class);

  private final Map<Slot, Map<Integer, String>> known = new HashMap<>();

  PlainValues(ScriptModel model) {
    this.model = model;
  }

  /** The value of a slot that has no parts. */
  @Nullable String of(MadeUpRow row, Slot slot) {
    return row.chosen().containsKey(slot)
        ? row.chosen().get(slot)
        : known
            .computeIfAbsent(slot, any -> new HashMap<>())
            .computeIfAbsent(row.number(), number -> plain(slot, number));
  }

  private String plain(Slot slot, int rowNumber) {
    Slot first = slot.linked().get(0);
    // Each further partition is a further folder, which only costs time.
    boolean isPartition = slot.linked().stream().anyMatch(one -> one.is(Trait.PARTITION));
    int number = isPartition ? 1 : rowNumber;
    ValueKind kind = slot.kind();
    List<Slot> alike = byKind.computeIfAbsent(kind, any -> new ArrayList<>());
    alike.addAll(alike.contains(first) ? List.of() : List.of(first));
    int index = alike.indexOf(first);
    LocalDateTime time = model.day().atTime(8, 0).plusMinutes((index * 95L + number * 20L) % 900);
    int amount = 3 + (number * 7 + index * 11) % 47;
    // Other days lie before the script's own, so the end of a period must lie after it.
    boolean isEnd = first.name().matches("(.*_)?(to|end|until)(_(date|dt|day))?");
    long days = isPartition ? 0 : (isEnd ? 1 : -1) * (index * 3L + number - 1);
    String value =
        switch (kind) {
          case DATE, MONTH, COMPACT_DATE -> kind.format(time.plusDays(days));
          case TIME, EPOCH_SECONDS, EPOCH_MILLIS -> kind.format(time);
          case IDENTIFIER -> String.valueOf(100 * (index + 1) + number);
          case WHOLE -> String.valueOf(whole(first.name(), isPartition ? 0 : amount));
          // Quarters are exact in binary, so sums do not depend on their order.
          case FRACTION ->
              slot.name().matches(".*(rate|ratio|tax|discount)")
                  ? "0.0" + (1 + amount % 9)
                  : amount + "." + 25 * (1 + (number + index) % 3);
          case FLAG -> "true";
          case TEXT -> text(first, alike.subList(0, index), number);
        };
    return IntStream.range(0, value.length())
        .mapToObj(value::substring)
        .filter(end -> !end.startsWith(".") && fits(end, slot))
        .findFirst()
        .orElse(value);
  }

  /** Whether a slot holds this value as it is, and a test can write it. */
  boolean fits(String value, Slot slot) {
    Value parsed = model.parse(value, slot, 0);
    String held = String.valueOf(parsed.content());
    // A time or a fraction may be printed with more digits than it was given.
    boolean isKept = value.isEmpty() ? held.isEmpty() : held.startsWith(value);
    boolean isSameNumber =
        Candidates.isNumber(held)
            && Candidates.isNumber(value)
            && new BigDecimal(held).compareTo(new BigDecimal(value)) == 0;
    return parsed.content() != null
        && (isKept || isSameNumber)
        && !value.matches("(?s).*(\\p{Cntrl}|[${]\\{).*");
  }

  /**
   * Refuses a number such as 20240 for a year, or 13 for a month. Six digits may be a whole date.
   */
  static boolean isPlausible(String value, Slot slot) {
    if (!value.matches("-?\\d{1,5}")) {
      return true;
    }
    int number = Integer.parseInt(value);
    return switch (slot.name().replaceFirst(".*_", "")) {
      case "year" -> number >= 1900 && number <= 9999;
      case "month", "moy" -> number >= 1 && number <= 12;
      case "day", "dom" -> number >= 1 && number <= 31;
      case "hour" -> number >= 0 && number <= 23;
      default -> true;
    };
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
              && part.getValue().kind() != ValueKind.TEXT;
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

  static @Nullable String asText(@Nullable Object value) {
    return value instanceof Map || value instanceof List
        ? JSON.valueToTree(value).toString()
        : Objects.toString(value, null);
  }

  /** An amount of 0 asks for the script's own day. */
  private int whole(String name, int amount) {
    LocalDate day = model.day().minusDays(amount * 11L);
    return switch (name.replaceFirst(".*_", "")) {
      case "year" -> day.getYear();
      case "month", "moy" -> day.getMonthValue();
      case "day", "dom" -> day.getDayOfMonth();
      case "hour" -> amount % 24;
      case "age" -> 18 + amount;
      default -> Math.max(1, amount);
    };
  }

  /** Columns of one name get different words, so that a test notices if they change places. */
  private static String text(Slot slot, List<Slot> earlier, int number) {
    String word = slot.name().replaceFirst("^[a-z]{1,2}_(?=.{3})", "");
    boolean isTaken =
        earlier.stream().anyMatch(other -> other.name().matches("([a-z]{1,2}_)?\\Q" + word));
    String name = isTaken ? slot.table().replaceFirst(".*[._]", "") + "_" + word : word;
    return switch (name.replaceFirst(".*_", "")) {
      case "email", "mail" -> name + number + "@example.com";
      case "url", "uri", "referer", "referrer" -> "https://example.com/" + name + number;
      case "ip" -> "192.0.2." + number;
      case "phone", "tel" -> "202555%04d".formatted(100 + number);
      default -> name + (name.matches(".*\\d") ? "_" : "") + number;
    };
  }
}
