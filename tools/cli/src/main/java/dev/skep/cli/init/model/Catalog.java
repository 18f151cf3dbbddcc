package dev.skep.cli.init.model;

import dev.skep.cli.init.model.Slot.Trait;
import dev.skep.internal.sandbox.Sandbox;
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
import java.util.stream.Stream;

/** What all runs of a script's model share: its tables and macros, and what is read only once. */
final class Catalog {
  final Functions functions;
  final Evaluator evaluator;
  final Map<String, SqlNode> macros = new HashMap<>();

  /** The {@code CREATE TABLE} of each table. */
  final Map<String, SqlNode> definitions = new HashMap<>();

  /** The columns of the tables to which a test could give rows. */
  final Map<String, List<Slot>> tables = new LinkedHashMap<>();

  /** The parts of {@code WHERE} that can be applied after an item of {@code FROM}. */
  final Map<SqlNode, List<SqlNode>> earlyFilters = new HashMap<>();

  /** Whether anything reads each CTE. */
  final Map<SqlNode, Boolean> usedCtes = new HashMap<>();

  private final Map<SqlNode, Select> selects = new HashMap<>();
  private final Sandbox sandbox;

  Catalog(Sandbox sandbox, Functions functions) {
    this.sandbox = sandbox;
    this.functions = functions;
    evaluator = new Evaluator(functions, macros);
  }

  Select select(SqlNode clauses) {
    return selects.computeIfAbsent(clauses, Select::new);
  }

  /**
   * The columns of a table. Hive is asked when the probe first comes to it.
   *
   * @throws IllegalArgumentException if there is no such table
   */
  List<Slot> columns(String table) {
    return tables.computeIfAbsent(table, this::lookUp);
  }

  private List<Slot> lookUp(String table) {
    TableName name = TableName.parse(table, () -> "default");
    SqlNode definition = definitions.get(table);
    List<Slot> slots = new ArrayList<>();
    List<Column> columns = sandbox.table(name.database(), name.table()).columns();
    for (Column column : columns) {
      Slot slot = new Slot(table, column.name(), column.type(), null);
      if (column.name().equals("day")
          && columns.stream().anyMatch(one -> one.name().equals("month"))) {
        slot.add(Trait.DAY_OF_MONTH);
      }
      Stream.ofNullable(definition)
          .flatMap(create -> Expressions.below(create, one -> !one.is("TOK_TABCOL")).stream())
          .filter(one -> one.is("TOK_TABCOL") && one.child(0).name().equals(column.name()))
          .forEach(declared -> learnFrom(declared, slot));
      slots.add(slot);
    }
    return slots;
  }

  private static void learnFrom(SqlNode declared, Slot slot) {
    // Hive reports all columns of a CSV table as strings, whatever their declared type.
    if (slot.type() == Primitive.STRING && declared.children().size() > 1) {
      ValueKind.ofUse(declared.child(1).name().replace("tok_", "")).ifPresent(slot::suggest);
    }
    if (Expressions.above(declared).anyMatch(list -> list.is("TOK_TABLEPARTCOLS"))) {
      slot.add(Trait.PARTITION);
    } else if (declared.hasChild("TOK_NOT_NULL")) {
      slot.add(Trait.NOT_NULL);
    }
  }
}
