package dev.skep.cli.init.model;

import dev.skep.table.schema.ColumnType;
import dev.skep.table.schema.ColumnType.Primitive;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A place for a made-up value in the rows of a table: a column, or a part of one, such as a member
 * of its JSON. It collects what the script does with the value.
 */
public final class Slot {

  /** What is known of a slot. */
  public enum Trait {
    READ,
    /** It decides which rows there are, as in a filter or a sort. */
    SHAPES_ROWS,
    /** Rows are grouped or joined by it. */
    KEY,
    /** It is named "day", and its table has a column for the month. */
    DAY_OF_MONTH,
    PARTITION,
    NOT_NULL
  }

  private final String table;
  private final String name;
  private final ColumnType type;
  private final @Nullable Slot parent;
  private final Map<String, Slot> parts = new LinkedHashMap<>();
  private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
  private @Nullable ValueKind kind;
  private @Nullable String separator;
  private List<Slot> linked = List.of(this);

  Slot(String table, String name, ColumnType type, @Nullable Slot parent) {
    this.table = table;
    this.name = name;
    this.type = type;
    this.parent = parent;
    if (type instanceof ColumnType.StructType struct) {
      struct
          .fields()
          .forEach(one -> parts.put(one.name(), new Slot(table, one.name(), one.type(), this)));
    }
  }

  public String table() {
    return table;
  }

  /** The name of the column or member. An element of an array has the array's name. */
  public String name() {
    return parent != null && name.matches("\\d+") ? parent.name() : name;
  }

  public ColumnType type() {
    return type;
  }

  public Slot column() {
    return parent == null ? this : parent.column();
  }

  /** The fields, keys or indexes in it, as far as the script reads them, and else one. */
  public Map<String, Slot> parts() {
    if (parts.isEmpty() && type != Primitive.STRING) {
      boolean hasNames = type instanceof ColumnType.MapType map && map.key() == Primitive.STRING;
      Optional<Slot> unused = part(hasNames ? "key" : "0");
    }
    return parts;
  }

  /** This slot and all that are inside it. */
  public Stream<Slot> withParts() {
    return Stream.concat(Stream.of(this), parts().values().stream().flatMap(Slot::withParts));
  }

  /** What stands between the parts of a string that the script splits. Others hold JSON. */
  public Optional<String> separator() {
    return Optional.ofNullable(separator);
  }

  /** Whether it is a member of the JSON that a string holds. */
  public boolean isInJson() {
    return parent != null && parent.type == Primitive.STRING && parent.separator == null;
  }

  /** The slots that have the same plain values as this one, so that their rows match. */
  public List<Slot> linked() {
    return linked;
  }

  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  /** Whether every row must have a value in it. */
  public boolean isRequired() {
    return is(Trait.PARTITION) || is(Trait.NOT_NULL);
  }

  public ValueKind kind() {
    Slot used = linked.stream().filter(one -> one.kind != null).findFirst().orElse(linked.get(0));
    ValueKind known = used.kind == null && is(Trait.DAY_OF_MONTH) ? ValueKind.WHOLE : used.kind;
    return ValueKind.choose(type, known, used.name(), is(Trait.KEY));
  }

  void add(Trait trait) {
    traits.add(trait);
    column().traits.add(trait);
  }

  /** The first use of a value says what it stands for. */
  void suggest(ValueKind suggested) {
    kind = kind == null ? suggested : kind;
  }

  /** Links slots that should be equal. Two of one table stay apart, or a swap would not show. */
  static void link(List<Slot> slots) {
    for (Slot slot : slots) {
      Slot first = slots.get(0);
      List<Slot> all = Stream.concat(first.linked.stream(), slot.linked.stream()).toList();
      if ((first.type.equals(slot.type) || first.kind() == slot.kind())
          && all.stream().map(Slot::table).distinct().count() == all.size()) {
        all.forEach(one -> one.linked = all);
      }
    }
  }

  void splitAt(String text) {
    separator = text;
  }

  /** A field, an element or the value of a key, if the type has one. */
  Optional<Slot> part(String step) {
    Optional<ColumnType> inner = Optional.empty();
    if (type instanceof ColumnType.StructType struct) {
      return struct.fields().stream()
          .filter(field -> field.name().equalsIgnoreCase(step))
          .findFirst()
          .map(field -> parts.get(field.name()));
    } else if (type instanceof ColumnType.ArrayType array && step.matches("\\d")) {
      inner = Optional.of(array.element());
    } else if (type instanceof ColumnType.MapType map) {
      inner = Optional.of(map.value());
    } else if (type == Primitive.STRING && !is(Trait.PARTITION) && !step.matches("\\d{3,}")) {
      inner = Optional.of(type);
    }
    if (inner.isPresent() && step.matches("[1-9]\\d?") && !(type instanceof ColumnType.MapType)) {
      Optional<Slot> unused = part(String.valueOf(Integer.parseInt(step) - 1));
    }
    return inner.map(
        found -> parts.computeIfAbsent(step, any -> new Slot(table, step, found, this)));
  }
}
