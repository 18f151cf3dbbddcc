package dev.skep.table.internal.compare;

import dev.skep.table.internal.Names;
import dev.skep.table.schema.Column;
import dev.skep.table.schema.ColumnType;
import dev.skep.table.schema.ColumnType.ArrayType;
import dev.skep.table.schema.ColumnType.MapType;
import dev.skep.table.schema.ColumnType.StructType;
import dev.skep.table.schema.ColumnType.UnionType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sorts the arrays in some columns, so that the order of their elements no longer counts. */
final class SortedArrays {

  private SortedArrays() {}

  /**
   * Returns the rows with each array sorted, at any depth, in the columns of these names.
   *
   * @throws IllegalArgumentException if one is not a compared column, or holds no array
   */
  static ComparedRows in(ComparedRows sides, List<String> names, String subject) {
    List<String> known = sides.columns().stream().map(Column::name).toList();
    ComparedRows sorted = sides;
    for (String name : names) {
      int index = Names.indexOf(name, known);
      if (index < 0 || !sides.columns().get(index).type().toString().contains("array<")) {
        throw new IllegalArgumentException(
            "%s: '%s' is to have its arrays in any order, but %s"
                .formatted(
                    subject,
                    name,
                    index < 0
                        ? "no such column is compared" + Names.hint(name, known)
                        : "it holds none"));
      }
      ColumnType type = sides.columns().get(index).type();
      sorted =
          new ComparedRows(
              sides.columns(),
              sort(sorted.expected(), index, type),
              sort(sorted.actual(), index, type));
    }
    return sorted;
  }

  private static List<List<?>> sort(List<List<?>> rows, int column, ColumnType type) {
    List<List<?>> sorted = new ArrayList<>(rows.size());
    for (List<?> row : rows) {
      List<@Nullable Object> copy = new ArrayList<>(row);
      copy.set(column, sort(row.get(column), type));
      sorted.add(copy);
    }
    return sorted;
  }

  private static @Nullable Object sort(@Nullable Object value, ColumnType type) {
    if (value instanceof List<?> list && type instanceof ArrayType array) {
      List<@Nullable Object> elements = new ArrayList<>(list.size());
      list.forEach(element -> elements.add(sort(element, array.element())));
      return ValueEquality.inOrder(elements, array.element());
    } else if (value instanceof Map<?, ?> map) {
      Map<@Nullable Object, @Nullable Object> members = new LinkedHashMap<>();
      map.forEach((key, member) -> members.put(key, sort(member, typeOfMember(type, key))));
      return members;
    }
    return value;
  }

  private static ColumnType typeOfMember(ColumnType type, Object key) {
    if (type instanceof StructType struct) {
      return struct.fields().stream()
          .filter(field -> field.name().equals(key))
          .findFirst()
          .orElseThrow()
          .type();
    }
    return type instanceof UnionType union
        ? union.alternatives().get((Integer) key)
        : ((MapType) type).value();
  }
}
