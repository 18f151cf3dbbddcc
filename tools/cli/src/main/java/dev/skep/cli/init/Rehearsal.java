package dev.skep.cli.init;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.klarna.hiverunner.HiveShell;
import com.klarna.hiverunner.data.InsertIntoTable;
import dev.skep.cli.init.RowGroup.MadeUpRow;
import dev.skep.cli.report.FailureText;
import dev.skep.coverage.internal.measure.Meter;
import dev.skep.coverage.internal.measure.Rule;
import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.shell.CheckSettings;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.sql.SqlNode;
import dev.skep.internal.sql.TableName;
import dev.skep.script.Script;
import dev.skep.script.Statement;
import dev.skep.sql.internal.query.Definitions;
import dev.skep.sql.internal.query.Expressions;
import dev.skep.sql.internal.query.Listening;
import dev.skep.sql.internal.query.ParsedSql;
import dev.skep.sql.internal.query.QueryBlock;
import dev.skep.sql.internal.query.QueryReader;
import dev.skep.sql.internal.query.WrittenStatements;
import dev.skep.sql.internal.statement.Effects;
import dev.skep.table.Table;
import dev.skep.table.schema.Column;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run of the script on made-up rows: what it writes, and which rules the rows meet. */
final class Rehearsal extends WrittenStatements {

  /** The name among the {@link #outputs} of the rows of the script's last query. */
  static final String RESULT = "";

  private final Survey survey;
  private final MadeUpValues values;
  private final Predicate<Integer> wanted;
  private final Lineage lineage = new Lineage();
  private final List<Rule> rules = new ArrayList<>();
  private final Set<Integer> met = new HashSet<>();
  private final Map<String, Table> outputs = new LinkedHashMap<>();
  private final List<MadeUpRow> waiting = new ArrayList<>();
  private @Nullable String failure;
  private boolean isRandom;

  @SuppressWarnings("NullAway.Init") // The lease comes first, and sets these.
  private Sandbox sandbox;

  @SuppressWarnings("NullAway.Init")
  private Meter meter;

  @SuppressWarnings("NullAway.Init")
  private Path folder;

  private Rehearsal(Survey survey, MadeUpValues values, Predicate<Integer> wanted) {
    this.survey = survey;
    this.values = values;
    this.wanted = wanted;
  }

  /** Takes the rules to measure, by their index in {@link #rules}. That is the same in each run. */
  static Rehearsal of(
      Survey survey, MadeUpValues values, List<RowGroup> rows, Predicate<Integer> wanted) {
    Rehearsal rehearsal = new Rehearsal(survey, values, wanted);
    rows.forEach(group -> rehearsal.waiting.addAll(group.rows()));
    try (HiveShell shell = Listening.during(plan -> rehearsal, survey::startShell)) {
      rehearsal.play(shell);
    }
    return rehearsal;
  }

  Lineage lineage() {
    return lineage;
  }

  /** Those of the statements that were reached. */
  List<Rule> rules() {
    return rules;
  }

  Set<Integer> met() {
    return met;
  }

  /** The tables that the script has written, and its {@link #RESULT}. */
  Map<String, Table> outputs() {
    return outputs;
  }

  Optional<String> failure() {
    return Optional.ofNullable(failure);
  }

  /** Whether the script or its setup draws random numbers. */
  boolean isRandom() {
    return isRandom;
  }

  /** The sandbox's folder, which is another in each JVM. */
  Path folder() {
    return folder;
  }

  /** The outputs that have a value. An aggregate of no rows has only NULL and 0. */
  Set<String> filledOutputs() {
    return outputs.keySet().stream()
        .filter(
            name ->
                requireNonNull(outputs.get(name)).rows().stream()
                    .flatMap(List::stream)
                    .anyMatch(value -> value != null && !value.equals(0L)))
        .collect(toSet());
  }

  private void play(HiveShell shell) {
    try {
      shell.forEachStatement(
          survey.script(),
          statement -> {
            writeRows(shell);
            Table result = shell.query(statement);
            if (returnsData(statement) && !result.columns().isEmpty()) {
              outputs.put(RESULT, result);
            } else if (!(Survey.SESSION.session().classify(statement)
                        instanceof HiveStatement.Command
                    ? result.rows()
                    : result.columns())
                .isEmpty()) {
              // A test would compare with this, and no longer with the query before it.
              outputs.remove(RESULT);
            } else if (!survey.outputs().isEmpty() && writes(statement)) {
              // A query on the way to a table is a check or a trace, and not what the script is
              // for.
              outputs.remove(RESULT);
            }
          });
      writeRows(shell);
      for (TableName table : survey.outputs()) {
        Script query = Script.of("SQL", "SELECT * FROM " + table.toSql());
        shell.forEachStatement(
            query,
            all ->
                outputs.put(
                    table.toString(),
                    Survey.SESSION.session().inspect(all, CheckSettings.Scope.OF_START)));
      }
    } catch (IllegalArgumentException e) {
      failure = FailureText.describe(e);
    }
  }

  /** Whether a test can expect the rows of a statement, which it cannot of DESCRIBE, for one. */
  static boolean returnsData(Statement statement) {
    return Survey.SESSION.session().classify(statement) instanceof HiveStatement.Sql sql
        && new Effects(sql).returnsData();
  }

  private static boolean writes(Statement statement) {
    return Survey.SESSION.session().classify(statement) instanceof HiveStatement.Sql sql
        && !sql.root().is("TOK_DROPTABLE", "TOK_DROPVIEW")
        && !new Effects(sql).writtenTables().isEmpty();
  }

  /** Like a test, it writes each row as soon as its table exists. */
  private void writeRows(HiveShell shell) {
    for (String table : waiting.stream().map(MadeUpRow::table).distinct().toList()) {
      if (!columns(table).isEmpty()) {
        TableName name = TableName.parse(table, () -> "default");
        InsertIntoTable insert = shell.insertInto(name.database(), name.table());
        List<MadeUpRow> rows = waiting.stream().filter(row -> row.table().equals(table)).toList();
        waiting.removeIf(row -> row.table().equals(table));
        for (MadeUpRow row : rows) {
          insert.newRow();
          row.values().forEach(insert::set);
        }
        insert.commit();
      }
    }
  }

  private List<Column> columns(String table) {
    return Definitions.columnsOf(sandbox, table);
  }

  @Override
  protected void leased(Sandbox leased) {
    sandbox = leased;
    folder = leased.folder();
    meter = new Meter(leased);
  }

  @Override
  protected Result runUnderTest(ParsedSql sql, Supplier<Result> hive) {
    List<QueryBlock> tops = QueryReader.read(sql, meter.definitions());
    Set<QueryBlock> blocks = writtenBlocks(tops);
    if (!blocks.isEmpty()) {
      lineage.add(tops, meter.definitions().database(), this::columns);
      Map<Rule, Integer> indexes = new HashMap<>();
      Function<List<Rule>, Set<Rule>> choose =
          found -> {
            for (Rule rule : found) {
              indexes.put(rule, rules.size());
              rules.add(rule);
            }
            return found.stream().filter(rule -> wanted.test(indexes.get(rule))).collect(toSet());
          };
      meter
          .measure(blocks, choose)
          .forEach(
              (rule, reading) -> {
                if (reading.hits() > 0) {
                  met.add(indexes.get(rule));
                }
              });
    }
    return hive.get();
  }

  @Override
  protected void succeeded(ParsedSql sql) {
    meter.ran(sql);
    SqlNode root = sql.root();
    String database = meter.definitions().database();
    isRandom |= root.all().stream().anyMatch(node -> Expressions.calls(node, "rand"));
    if (root.is("TOK_CREATETABLE")) {
      values.addTable(Definitions.nameOf(root.child(0), database), root);
    }
    for (SqlNode rename : root.find("TOK_ALTERTABLE_RENAME")) {
      lineage.rename(
          Definitions.nameOf(root.child(0), database),
          Definitions.nameOf(rename.child(0), database));
    }
  }
}
