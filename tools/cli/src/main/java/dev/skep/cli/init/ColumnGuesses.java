package dev.skep.cli.init;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import dev.skep.internal.sql.SqlNode;
import dev.skep.internal.sql.TableName;
import dev.skep.sql.internal.query.Definitions;
import dev.skep.sql.internal.query.Expressions;
import dev.skep.sql.internal.query.ParsedSql;
import dev.skep.sql.internal.query.QueryBlock;
import dev.skep.sql.internal.query.QueryBlock.Output;
import dev.skep.sql.internal.query.QueryReader;
import dev.skep.sql.internal.query.Relation;
import dev.skep.table.internal.SqlNames;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Guesses the columns of tables that nothing defines, from how a script uses them. */
final class ColumnGuesses {

  private static final class Guess {
    final Set<String> read = new LinkedHashSet<>();
    final Set<String> partitions = new LinkedHashSet<>();

    /** An insert goes by position, so its columns are all of the table's, in their order. */
    List<String> inserted = List.of();

    boolean transactional;

    /** A name that is read is surely a column, and so replaces one that an insert only suggests. */
    List<String> columns() {
      Deque<String> unplaced = new ArrayDeque<>(read);
      unplaced.removeAll(inserted);
      unplaced.removeAll(partitions);
      List<String> columns = new ArrayList<>();
      for (String name : inserted) {
        columns.add(read.contains(name) || unplaced.isEmpty() ? name : unplaced.pop());
      }
      columns.addAll(unplaced);
      columns.removeAll(partitions);
      return columns;
    }
  }

  private final Map<String, Guess> guesses = new HashMap<>();
  private final Definitions definitions;

  ColumnGuesses(Definitions definitions) {
    this.definitions = definitions;
  }

  /** Takes the script's next statement, before it is added to the definitions. */
  void add(ParsedSql sql) {
    SqlNode root = sql.root();
    List<QueryBlock> blocks = new ArrayList<>(QueryReader.read(sql, definitions));
    blocks.addAll(QueryReader.readView(sql, definitions));
    blocks.stream().flatMap(block -> block.withInputs().stream()).forEach(this::addReferences);
    if (root.is("TOK_MERGE", "TOK_UPDATE_TABLE", "TOK_DELETE_FROM")) {
      Guess target = guess(root);
      target.transactional = true;
      for (SqlNode insert : root.find("TOK_NOT_MATCHED")) {
        SqlNode values = insert.child(0).child(insert.child(0).children().size() - 1);
        addInserted(
            target,
            insert.child(0),
            Expressions.operands(values).stream()
                .map(value -> value.all().get(value.all().size() - 1).name()));
      }
    }
    for (SqlNode target :
        root.is("TOK_QUERY", "TOK_LOAD") ? root.find("TOK_TAB") : List.<SqlNode>of()) {
      List<SqlNode> partitions = target.find("TOK_PARTVAL");
      partitions.forEach(partition -> guess(target).partitions.add(partition.child(0).name()));
      long dynamic = partitions.stream().filter(one -> one.children().size() == 1).count();
      SqlNode destination = target.parent().orElseThrow();
      // The first side of a union names its columns.
      List<Output> outputs =
          blocks.stream()
              .min(comparing(block -> !block.clauses().children().contains(destination)))
              .map(QueryBlock::outputs)
              .orElse(List.of());
      addInserted(
          guess(target),
          destination,
          outputs.stream().limit(Math.max(0, outputs.size() - dynamic)).map(Output::name));
    }
  }

  private void addReferences(QueryBlock block) {
    Stream.concat(
            block.relations().stream()
                .flatMap(
                    one -> Stream.concat(Stream.ofNullable(one.on()), one.lateralViews().stream())),
            Stream.of(block.clauses()))
        .flatMap(clause -> block.columns(clause).stream())
        .forEach(reference -> addColumn(reference.relation(), reference.column()));
  }

  /** A column of a subquery with a star comes from the first table that is in it. */
  private void addColumn(Relation relation, String column) {
    if (relation.isTable() && !relation.has(column)) {
      guesses.computeIfAbsent(relation.table(), any -> new Guess()).read.add(column);
    }
    for (QueryBlock branch :
        relation.columns() == null ? relation.branches() : List.<QueryBlock>of()) {
      if (branch.clauses().find("Identifier").stream()
          .noneMatch(one -> one.name().equals(column))) {
        branch.relations().stream().limit(1).forEach(inner -> addColumn(inner, column));
      }
    }
  }

  /** Takes the names that the inserted values suggest, in case the clause lists none. */
  private static void addInserted(Guess guess, SqlNode clause, Stream<String> suggested) {
    List<String> names = new ArrayList<>();
    suggested.forEach(
        name ->
            names.add(
                name.matches("[a-z]\\w*") && !names.contains(name)
                    ? name
                    : "c" + (names.size() + 1)));
    clause
        .child("TOK_TABCOLNAME")
        .ifPresentOrElse(
            listed -> listed.children().forEach(column -> guess.read.add(column.name())),
            () -> guess.inserted = names);
  }

  private Guess guess(SqlNode clause) {
    String table =
        TableName.of(clause.find("TOK_TABNAME").get(0), definitions.database()).toString();
    return guesses.computeIfAbsent(table, any -> new Guess());
  }

  String definition(TableName table) {
    Guess guess = guesses.getOrDefault(table.toString(), new Guess());
    List<String> columns = guess.columns();
    return "CREATE TABLE %s %s%s%s"
        .formatted(
            table.toSql(),
            asStrings(columns.isEmpty() ? List.of("c1") : columns),
            guess.partitions.isEmpty()
                ? ""
                : " PARTITIONED BY " + asStrings(List.copyOf(guess.partitions)),
            guess.transactional ? " STORED AS ORC TBLPROPERTIES ('transactional'='true')" : "");
  }

  private static String asStrings(List<String> columns) {
    return columns.stream()
        .map(column -> SqlNames.quote(column) + " STRING")
        .collect(joining(", ", "(", ")"));
  }
}
