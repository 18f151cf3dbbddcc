package dev.skep.check.internal.rules;

import dev.skep.internal.sql.SqlNode;
import dev.skep.sql.internal.query.QueryBlock;
import dev.skep.sql.internal.query.Relation;
import dev.skep.table.schema.ColumnType;
import dev.skep.table.schema.ColumnType.Primitive;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds a join of a BIGINT with text. A double keeps 53 bits, so long keys that differ match. */
final class JoinKeyTypes {

  private JoinKeyTypes() {}

  static List<Warning> in(QueryBlock block, Types types) {
    List<Warning> warnings = new ArrayList<>();
    for (SqlNode condition : block.conditions().all()) {
      if (isJoinKey(condition, block) && mayClash(condition, block, types)) {
        SqlNode left = condition.child(0);
        SqlNode right = condition.child(1);
        clash(
                condition,
                new Key(block.sql().label(left), types.of(left, block)),
                new Key(block.sql().label(right), types.of(right, block)))
            .ifPresent(warnings::add);
      }
    }
    for (Relation right : block.relations()) {
      for (String column : right.using()) {
        Relation left = block.conditions().partnerOf(right);
        clash(
                right.base(),
                new Key(left.alias() + "." + column, types.declared(left, column)),
                new Key(right.alias() + "." + column, types.declared(right, column)))
            .ifPresent(warnings::add);
      }
    }
    return warnings;
  }

  private record Key(String label, Optional<ColumnType> type) {
    boolean isBigint() {
      return type.filter(Primitive.BIGINT::equals).isPresent();
    }

    boolean isText() {
      return type.filter(JoinKeyTypes::isText).isPresent();
    }
  }

  private static boolean isJoinKey(SqlNode condition, QueryBlock block) {
    if (!condition.is("EQUAL", "EQUAL_NS") || !condition.find("TOK_QUERY").isEmpty()) {
      return false;
    }
    List<Relation> left = Blocks.relationsIn(condition.child(0), block);
    List<Relation> right = Blocks.relationsIn(condition.child(1), block);
    return !left.isEmpty() && !right.isEmpty() && Collections.disjoint(left, right);
  }

  /** Spares Hive the compiling of one side where the other side is known to be of a third type. */
  private static boolean mayClash(SqlNode condition, QueryBlock block, Types types) {
    return condition.children().stream()
        .flatMap(side -> types.declared(side, block).stream())
        .allMatch(type -> type == Primitive.BIGINT || isText(type));
  }

  private static boolean isText(ColumnType type) {
    return type == Primitive.STRING
        || type instanceof ColumnType.VarcharType
        || type instanceof ColumnType.CharType;
  }

  private static Optional<Warning> clash(SqlNode at, Key left, Key right) {
    Optional<Key> number = Stream.of(left, right).filter(Key::isBigint).findFirst();
    Optional<Key> text = Stream.of(left, right).filter(Key::isText).findFirst();
    if (number.isEmpty() || text.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        new Warning(
            Rule.BIGINT_STRING,
            at,
            "the BIGINT %s is joined with the text %s, so Hive compares them as doubles"
                .formatted(number.get().label(), text.get().label()),
            "Keys of 16 digits or more can match though they differ. Cast one side to the other's type."));
  }
}
