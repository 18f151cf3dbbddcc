package dev.skep.cli.init.model;

import static org.assertj.core.api.Assertions.assertThat;

import com.klarna.hiverunner.HiveShell;
import dev.skep.cli.init.model.Flow.OutputColumn;
import dev.skep.script.Script;
import dev.skep.table.Table;
import dev.skep.table.format.TextFormat;
import dev.skep.table.internal.read.RowSource;
import dev.skep.table.schema.Column;
import dev.skep.yaml.internal.format.Projects;
import dev.skep.yaml.internal.format.YamlTest;
import dev.skep.yaml.internal.format.YamlTest.Given;
import dev.skep.yaml.internal.run.RunObserver;
import dev.skep.yaml.internal.run.TestRun;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.assertj.core.api.SoftAssertions;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A wrong model would make weak tests without a word, so it is held to Hive's answers. */
class ScriptModelTest {
  private static final String SCHEMA =
      """
      CREATE TABLE a (k INT, n INT, d STRING);
      CREATE TABLE b (k INT, n INT, d STRING);
      CREATE TABLE parts (k INT, n INT) PARTITIONED BY (d STRING);
      CREATE TABLE shared (k INT, n INT);
      CREATE TABLE merged (k INT, n INT) STORED AS ORC TBLPROPERTIES ('transactional'='true');
      CREATE TEMPORARY MACRO twice(x INT) 2 * x;
      """;

  private static final String SCRIPT =
      """
      CREATE VIEW joins AS
      SELECT a.k, b.n FROM a FULL JOIN b ON a.k = b.k AND a.n < b.n WHERE a.n IS NULL OR a.n <> 2
      UNION ALL SELECT k, n FROM a LEFT SEMI JOIN (SELECT k AS j FROM b WHERE n > 2) c ON k = j
      UNION ALL SELECT a.n, c.k FROM a, b, b c WHERE a.k = b.k AND b.n = c.n AND a.n > c.k
      UNION ALL SELECT a.k, a.n + b.n FROM a JOIN b ON a.k = b.k WHERE NOT a.n BETWEEN 2 AND 3;
      WITH unread AS (SELECT k FROM missing)
      INSERT INTO shared SELECT a.k, b.n FROM a LEFT JOIN b USING (k);
      CREATE TABLE grouped AS
      SELECT k, d, count(*) AS c, count(DISTINCT n) AS u, sum(n) AS s, grouping(k) AS g
      FROM a GROUP BY ROLLUP (k, d) HAVING max(n) > 1;
      CREATE VIEW windows AS
      SELECT k, n, rank() OVER w AS r, dense_rank() OVER w AS dr, sum(n) OVER w AS s,
        count(*) OVER (PARTITION BY k) AS c, lag(n, 1, 9) OVER w AS l,
        sum(n) OVER (PARTITION BY k ORDER BY n ROWS BETWEEN 1 PRECEDING AND CURRENT ROW) AS f
      FROM (SELECT DISTINCT k, n FROM a WHERE n IS NOT NULL) t WINDOW w AS (PARTITION BY k ORDER BY n);
      CREATE VIEW subqueries AS
      WITH big AS (SELECT k, n FROM b WHERE n >= 2)
      SELECT k, n FROM a WHERE k IN (SELECT k FROM big)
      UNION SELECT k, -n FROM a WHERE NOT EXISTS (SELECT 1 FROM big WHERE big.n = a.n + 1);
      CREATE VIEW expressions AS
      SELECT CASE n WHEN 1 THEN 'one' WHEN 2 THEN d END AS c, coalesce(k, n, 7) % 3 AS m, twice(n) AS t,
        datediff(d, '2024-01-01') AS days, CAST(n * 1.5 AS INT) AS i, d LIKE '%02' AS e, piece,
        CAST(CAST(d AS DATE) + INTERVAL '3' DAY AS DATE) AS later, n IN (1, 3) AS odd,
        from_unixtime(unix_timestamp(d, 'yyyy-MM-dd') + 60) AS minute_after
      FROM a LATERAL VIEW OUTER explode(split(substr(d, 6), '-')) p AS piece;
      CREATE TABLE top AS SELECT k FROM (SELECT k FROM a EXCEPT SELECT n FROM b WHERE n = 1) t ORDER BY k DESC LIMIT 2;
      INSERT INTO parts PARTITION (d = 'old') VALUES (1, 1);
      INSERT INTO parts PARTITION (d = 'new') VALUES (2, 2);
      INSERT OVERWRITE TABLE parts PARTITION (d = 'new') SELECT k, n FROM b;
      INSERT INTO merged SELECT k, n FROM a WHERE k < 3;
      MERGE INTO merged USING (SELECT k, max(n) AS top FROM b GROUP BY k) s ON merged.k = s.k
      WHEN MATCHED AND nvl(n < top, false) THEN UPDATE SET n = top + 10
      WHEN MATCHED THEN DELETE
      WHEN NOT MATCHED THEN INSERT VALUES (s.k, s.top);
      DELETE FROM merged WHERE k = 4;
      """;

  @Test
  void givesTheRowsThatHiveGives(@TempDir Path folder) {
    YamlTest blank = new Projects().of(folder).testOf(Script.of("script", SCRIPT));
    List<Script> setup = List.of(Script.of("schema", SCHEMA));
    ScriptModel model = new ScriptModel();
    model.observe(
        blank.with(setup, List.of(), blank.steps()),
        HiveShell.builder(),
        List.of(),
        new RunObserver() {});
    Random random = new Random(1);
    Map<String, List<List<Value>>> parsed = new HashMap<>();
    List<Given> given = new ArrayList<>();
    for (String name : List.of("default.a", "default.b")) {
      Table table = randomRows(random);
      given.add(
          new Given(
              name, blank.place(), any -> RowSource.inline(table.toString(), TextFormat.DEFAULT)));
      for (List<@Nullable Object> row : table.rows()) {
        List<Slot> slots = model.flows().get(0).inputs().getOrDefault(name, List.of());
        List<Value> values = new ArrayList<>();
        row.forEach(value -> values.add(model.parse(value, slots.get(values.size()), 1)));
        parsed.computeIfAbsent(name, any -> new ArrayList<>()).add(values);
      }
    }

    SoftAssertions all = new SoftAssertions();
    RunObserver comparison =
        new RunObserver() {
          @Override
          public void finished(TestRun run) {
            for (Flow flow : model.flows()) {
              OutputColumn first = flow.columns().get(0);
              all.assertThat(
                      model.run(flow, parsed).rows(first.output()).stream().map(String::valueOf))
                  .as(first.output())
                  .isNotEmpty()
                  .containsExactlyInAnyOrderElementsOf(
                      run.named(first.output()).rows().stream().map(String::valueOf).toList());
            }
          }
        };
    TestRun.observe(
        blank.with(setup, given, blank.steps()),
        HiveShell.builder(),
        List.of(),
        List.of(comparison));

    assertThat(model.notUnderstood()).isEmpty();
    assertThat(model.flows()).hasSize(9);
    all.assertAll();
  }

  private static Table randomRows(Random random) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (int i = 0; i < 10; i++) {
      List<@Nullable Object> row =
          new ArrayList<>(
              List.of(
                  random.nextInt(5), 1 + random.nextInt(4), "2024-01-0" + (1 + random.nextInt(3))));
      if (i % 3 == 0) {
        row.set(random.nextInt(3), null);
      }
      rows.add(row);
    }
    return Table.of(
        List.of(Column.of("k", "int"), Column.of("n", "int"), Column.of("d", "string")), rows);
  }
}
