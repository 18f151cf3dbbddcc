package dev.skep.cli.init;

import static java.util.Comparator.comparing;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.skep.cli.init.Cell.Slot;
import dev.skep.sql.internal.query.Expressions;
import dev.skep.sql.internal.query.QueryBlock;
import dev.skep.internal.sql.SqlNode;
import dev.skep.table.internal.value.ValueText;
import dev.skep.table.schema.ColumnType;
import dev.skep.table.schema.ColumnType.ArrayType;
import dev.skep.table.schema.ColumnType.DecimalType;
import dev.skep.table.schema.ColumnType.MapType;
import dev.skep.table.schema.ColumnType.Primitive;
import dev.skep.table.schema.ColumnType.StructType;
import dev.skep.table.schema.ColumnType.UnionType;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plain values for the cells on which the script puts no condition. */
final class MadeUpValues {

  /** The frozen time. Made-up rows are from the day before, as in a nightly job. */
  static final LocalDateTime NOW = LocalDateTime.of(2024, 2, 1, 10, 0);

  /** The slot of {@link QueryCopy#count}. */
  static final Slot ROW_COUNT = new Slot("", List.of("count"));

  private final Map<Slot, ValueKind> kinds = new HashMap<>();
  private final Map<Slot, String> timePatterns = new HashMap<>();
  private final Set<Slot> partitions = new HashSet<>();
  private final Set<Slot> required = new HashSet<>();
  private final Map<Slot, ColumnType> usedParts = new LinkedHashMap<>();

  /** Notes the types as they are declared. Hive reports all columns of a CSV table as strings. */
  void addTable(String table, SqlNode definition) {
    for (SqlNode column : definition.find("TOK_TABCOL")) {
      Slot slot = new Slot(table, List.of(column.child(0).name()));
      if (column.children().size() > 1) {
        ValueKind.ofWord(column.child(1).kind()).ifPresent(kind -> kinds.put(slot, kind));
      }
      if (Expressions.above(column).anyMatch(up -> up.is("TOK_TABLEPARTCOLS"))) {
        partitions.add(slot);
      } else if (column.hasChild("TOK_NOT_NULL")) {
        required.add(slot);
      }
    }
  }

  /** Notes what the queries of a scenario do with each of their columns. */
  void addUses(Scenario scenario) {
    for (int i = 0; i < scenario.copies().size(); i++) {
      QueryCopy copy = scenario.copies().get(i);
      QueryBlock block = copy.block();
      Stream.concat(
              Stream.of(block.clauses()),
              block.relations().stream().flatMap(one -> block.conditions().ofJoin(one).stream()))
          .flatMap(clause -> Expressions.nodes(clause).stream())
          .filter(
              node ->
                  node.is("TOK_TABLE_OR_COL", "DOT", "LSQUARE")
                      || Expressions.calls(node, "get_json_object"))
          .forEach(node -> copy.term(node).cell().ifPresent(cell -> addUse(cell.slot(), node)));
    }
    scenario
        .rows()
        .forEach(row -> row.cells().forEach(cell -> usedParts.put(cell.slot(), cell.type())));
  }

  private void addUse(Slot slot, SqlNode node) {
    SqlNode user = node.parent().orElseThrow();
    if (Expressions.calls(user, "unix_timestamp", "to_unix_timestamp")
        && user.children().size() > 2
        && user.child(2).is("StringLiteral")) {
      timePatterns.put(slot, user.child(2).string());
    }
    ValueKind.ofUse(Expressions.calls(user, "trim", "min", "max") ? user : node)
        .ifPresent(kind -> kinds.putIfAbsent(slot, kind));
  }

  /** Whether a row must give this column, even if the script does not read it. */
  boolean isRequired(Slot column) {
    return partitions.contains(column) || required.contains(column);
  }

  ValueKind kind(Slot slot, ColumnType type) {
    ValueKind typed = ValueKind.of(type);
    if (typed == ValueKind.WHOLE
        && kinds.get(slot) == ValueKind.EPOCH
        && type != Primitive.TINYINT
        && type != Primitive.SMALLINT) {
      return ValueKind.EPOCH;
    }
    return typed != ValueKind.TEXT
        ? typed
        : kinds.getOrDefault(slot, ValueKind.ofName(slot.name()));
  }

  /**
   * A value that suits all the cells that are tied to this one. Other numbers give other values.
   */
  String forTied(Cell cell, int number) {
    Cell strictest =
        cell.tied().stream()
            .min(
                comparing((Cell one) -> ValueKind.of(one.type()) == ValueKind.TEXT)
                    .thenComparing(one -> kind(one.slot(), one.type()) == ValueKind.TEXT)
                    .thenComparing(one -> kind(one.slot(), one.type())))
            .orElseThrow();
    return cell.slot().equals(ROW_COUNT) ? "1" : scalar(strictest.slot(), strictest.type(), number);
  }

  /** A column's value, as text or as lists and maps of text, around the parts that are set. */
  @Nullable Object whole(Slot slot, ColumnType type, Map<Slot, @Nullable String> set, int number) {
    if (set.containsKey(slot) && (set.get(slot) == null || !isNested(type))) {
      return set.get(slot);
    }
    Set<String> used = new LinkedHashSet<>();
    usedParts.keySet().stream()
        .filter(part -> part.equals(slot.inner(part.name())))
        .forEach(part -> used.add(part.name()));
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    BiConsumer<String, ColumnType> add =
        (name, inner) -> members.put(name, whole(slot.inner(name), inner, set, number));
    if (type instanceof ArrayType array) {
      int length = 1 + used.stream().mapToInt(Integer::parseInt).max().orElse(0);
      IntStream.range(0, length).forEach(i -> add.accept(String.valueOf(i), array.element()));
      return new ArrayList<>(members.values());
    } else if (type instanceof StructType struct) {
      struct.fields().forEach(field -> add.accept(field.name(), field.type()));
    } else if (type instanceof MapType map) {
      (used.isEmpty() ? Set.of(scalar(slot.inner("key"), map.key(), number)) : used)
          .forEach(key -> add.accept(key, map.value()));
    } else if (type instanceof UnionType union) {
      add.accept("0", union.alternatives().get(0));
    } else if (!used.isEmpty()) {
      used.forEach(key -> add.accept(key, type));
      return slot.path().size() > 1
              && usedParts.get(
                      new Slot(slot.table(), slot.path().subList(0, slot.path().size() - 1)))
                  == Primitive.STRING
          ? members
          : json(members);
    } else {
      // Each further partition is a further folder, which only costs time.
      return scalar(slot, type, partitions.contains(slot) ? 1 : number);
    }
    return members;
  }

  static boolean isNested(ColumnType type) {
    return type instanceof ArrayType
        || type instanceof MapType
        || type instanceof StructType
        || type instanceof UnionType;
  }

  private static String json(Map<String, @Nullable Object> members) {
    return new ObjectMapper().valueToTree(members).toString();
  }

  private String scalar(Slot slot, ColumnType type, int number) {
    LocalDateTime time = NOW.minusDays(1).plusMinutes(number);
    String pattern = timePatterns.get(slot);
    if (type == Primitive.STRING && pattern != null) {
      try {
        return DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH)
            .format(time.atZone(ZoneOffset.UTC));
      } catch (IllegalArgumentException ignored) {
        // Hive will give NULL for any value, so a plain time does as well.
      }
    }
    String name = slot.name().matches("\\d") ? slot.path().get(0) : slot.name();
    String value =
        switch (kind(slot, type)) {
          case TEXT -> name + number;
          case WHOLE -> String.valueOf(type == Primitive.TINYINT ? number % 128 : number);
          case FRACTION ->
              type instanceof DecimalType decimal ? decimal(decimal, number) : number + ".5";
          case DATE -> NOW.toLocalDate().minusDays(number).toString();
          case TIME ->
              ValueText.plain(time)
                  + (type == Primitive.TIMESTAMP_WITH_LOCAL_TIME_ZONE ? " UTC" : "");
          case EPOCH -> String.valueOf(time.toEpochSecond(ZoneOffset.UTC));
          case FLAG -> "true";
        };
    return value.substring(Math.max(0, value.length() - maxLength(type)));
  }

  private static String decimal(DecimalType type, int number) {
    BigDecimal value =
        type.scale() == 0 ? BigDecimal.valueOf(number) : new BigDecimal(number + ".5");
    return value
        .remainder(BigDecimal.ONE.movePointRight(type.precision() - type.scale()))
        .toPlainString();
  }

  static int maxLength(ColumnType type) {
    return type instanceof ColumnType.CharType fixed
        ? fixed.length()
        : type instanceof ColumnType.VarcharType varying ? varying.length() : Integer.MAX_VALUE;
  }
}
