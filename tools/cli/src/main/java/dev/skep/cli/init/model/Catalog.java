package dev.skep.cli.init.model;

import dev.skep.cli.init.model.Plan.Field;
import dev.skep.cli.init.model.Slot.Trait;
import dev.skep.internal.shell.TestSession;
import dev.skep.internal.sql.SqlNode;
import dev.skep.internal.sql.TableName;
import dev.skep.sql.internal.query.Expressions;
import dev.skep.table.schema.Column;
import dev.skep.table.schema.ColumnType.Primitive;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The tables, views and macros that the statements so far have defined. */
final class Catalog {
  final Functions functions;
  final Map<String, SqlNode> macros = new HashMap<>();
  final Map<String, Set<String>> readByViews = new HashMap<>();

  /** The {@code CREATE TABLE} of each table. */
  final Map<String, SqlNode> definitions = new HashMap<>();

  /** The columns of each table or view, with the slots whose values may be in them by now. */
  final Map<String, List<Field>> contents = new HashMap<>();

  /** The columns of the tables to which a test could give rows. */
  final Map<String, List<Slot>> inputs = new LinkedHashMap<>();

  private final TestSession session;

  Catalog(TestSession session, Functions functions) {
    this.session = session;
    this.functions = functions;
  }

  String name(SqlNode table) {
    return TableName.of(table, session::currentDatabase).toString();
  }

  /**
   * The columns of a table or a view.
   *
   * @throws IllegalArgumentException if there is none of this name
   */
  List<Field> fields(String table) {
    return contents.computeIfAbsent(table, this::lookUp);
  }

  private List<Field> lookUp(String table) {
    TableName name = TableName.parse(table, session::currentDatabase);
    List<Slot> slots = new ArrayList<>();
    List<Field> fields = new ArrayList<>();
    for (Column column : session.sandbox().table(name.database(), name.table()).columns()) {
      Slot slot = new Slot(table, column.name(), column.type(), null);
      Optional.ofNullable(definitions.get(table)).stream()
          .flatMap(definition -> definition.find("TOK_TABCOL").stream())
          .filter(declared -> declared.child(0).name().equals(column.name()))
          .filter(
              declared -> !declared.parent().orElseThrow().parent().orElseThrow().is("TOK_STRUCT"))
          .forEach(declared -> learnFrom(declared, slot));
      slots.add(slot);
      Expr value = new Expr(column.type(), Set.of(slot), Set.of(slot), null, row -> null);
      fields.add(new Field("", column.name(), value));
    }
    inputs.putIfAbsent(table, slots);
    return fields;
  }

  private static void learnFrom(SqlNode declared, Slot slot) {
    // Hive reports all columns of a CSV table as strings, whatever their declared type.
    declared.children().stream()
        .skip(1)
        .filter(type -> type.kind().startsWith("TOK_") && slot.type() == Primitive.STRING)
        .flatMap(type -> ValueKind.ofUse(type.name().substring(4)).stream())
        .forEach(slot::suggest);
    if (Expressions.above(declared).anyMatch(list -> list.is("TOK_TABLEPARTCOLS"))) {
      slot.add(Trait.PARTITION);
    } else if (declared.hasChild("TOK_NOT_NULL")) {
      slot.add(Trait.NOT_NULL);
    }
  }
}
