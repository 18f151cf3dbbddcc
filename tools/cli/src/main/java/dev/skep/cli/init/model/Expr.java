package dev.skep.cli.init.model;

import dev.skep.cli.init.model.Slot.Trait;
import dev.skep.table.schema.ColumnType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A compiled expression.
 *
 * @param slots the made-up values on which it depends
 * @param plain those of them that it may give unchanged
 * @param constant its value, if that is the same for all rows
 */
record Expr(
    ColumnType type, Set<Slot> slots, Set<Slot> plain, @Nullable Object constant, Body body) {

  interface Body {
    @Nullable Object on(Row row);
  }

  static Expr constant(ColumnType type, @Nullable Object value) {
    return new Expr(type, Set.of(), Set.of(), value, row -> value);
  }

  /** A value that is computed from others. */
  static Expr from(Collection<Expr> operands, ColumnType type, Body body) {
    return new Expr(type, union(operands, Expr::slots), Set.of(), null, body);
  }

  static Set<Slot> union(Collection<Expr> all, Function<Expr, Set<Slot>> slots) {
    Set<Slot> union = new LinkedHashSet<>();
    all.forEach(one -> union.addAll(slots.apply(one)));
    return union;
  }

  static List<@Nullable Object> values(List<Expr> all, Row row) {
    List<@Nullable Object> values = new ArrayList<>(all.size());
    all.forEach(one -> values.add(one.on(row)));
    return values;
  }

  @Nullable Object on(Row row) {
    return body.on(row);
  }

  boolean isTrue(Row row) {
    return String.valueOf(on(row)).equals("true");
  }

  Expr with(Body other) {
    return new Expr(type, slots, plain, null, other);
  }

  /** Says that its value is that of one of {@code choices}. */
  Expr oneOf(Collection<Expr> choices) {
    return new Expr(type, slots, union(choices, Expr::plain), constant, body);
  }

  Expr mark(Trait... traits) {
    slots.forEach(slot -> List.of(traits).forEach(slot.column()::add));
    slots.forEach(slot -> List.of(traits).forEach(slot::add));
    return this;
  }

  void suggest(ValueKind kind) {
    plain.forEach(slot -> slot.suggest(kind));
  }

  /** The same value, as coming from these parts of the slots in {@code whole}. */
  Expr inside(Set<Slot> whole, String... steps) {
    Set<Slot> parts = new LinkedHashSet<>();
    for (String step : steps) {
      whole.forEach(slot -> slot.part(step).ifPresent(parts::add));
    }
    return parts.isEmpty() ? this : new Expr(type, parts, parts, null, body);
  }
}
