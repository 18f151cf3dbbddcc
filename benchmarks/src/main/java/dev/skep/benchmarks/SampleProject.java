package dev.skep.benchmarks;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Writes the made-up projects on which the command is timed. Each has a size to turn up. */
record SampleProject(Path folder) {

  /** Twenty tests that each read one table, beside this many tables. */
  void schema(int tables) {
    write("schema.hql", tables(tables));
    write(
        "sums.skep.yaml",
        "setup: schema.hql\ntests:\n"
            + each(
                20,
                "",
                i ->
                    "  - {name: sum %d, given: {t%d: [{id: %1$d, dt: a}]}, run: {sql: SELECT sum(id) AS n FROM t%2$d}, expect: {rows: [{n: %1$d}]}}\n"
                        .formatted(i, i % 10)));
  }

  /** A warehouse of two scripts, whose schema has this many more tables. */
  void scriptsBesideSchema(int tables) {
    warehouse(2);
    write("ddl/others.hql", tables(tables));
  }

  /** The DDL of partitioned tables with 22 columns. */
  private static String tables(int count) {
    String columns = each(20, ", ", "c%d STRING"::formatted);
    return each(
        count,
        "",
        i ->
            "CREATE EXTERNAL TABLE t%d (id INT, %s) PARTITIONED BY (dt STRING) STORED AS PARQUET LOCATION '/warehouse/t%1$d';\n"
                .formatted(i, columns));
  }

  /** One statement with 40 CTEs, each of which reads the one before. Each tenth is mutated. */
  void chainedCtes(int tests) {
    IntFunction<String> cte =
        i -> ", c%d AS (SELECT id, v + 1 AS v FROM c%d WHERE v > %2$d)".formatted(i + 1, i);
    scriptWithTests(
        "WITH c0 AS (SELECT id, v FROM t)\n"
            + each(40, "", i -> line(cte.apply(i), i % 10 == 5))
            + "SELECT * FROM c40;",
        "{rows: [{id: 1, v: 45}]}",
        tests);
  }

  /** One statement with 2,000 columns, one on each line. Each two-hundredth is mutated. */
  void longStatement(int tests) {
    scriptWithTests(
        "SELECT\n"
            + each(2_000, "", i -> line("  v + %d AS c%<d,".formatted(i), i % 200 == 100))
            + "  id FROM t;",
        "{rows: [{%s}]}".formatted(each(2_000, ", ", i -> "c%d: %d".formatted(i, i + 5))),
        tests);
  }

  /** 100 statements of 20 lines that each fill a table. Twenty in the middle are mutated. */
  void longScript(int tests) {
    String columns = each(17, "", "  id AS c%d,\n"::formatted);
    scriptWithTests(
        each(
            100,
            "",
            i ->
                "CREATE TABLE s%d AS SELECT\n%s  v\n".formatted(i, columns)
                    + line("FROM t WHERE v > 4;", i >= 40 && i < 60)),
        "{%s}".formatted(each(100, ", ", "s%d: [{v: 5}]"::formatted)),
        tests);
  }

  /** A sample of the mutants tells what one costs, so the others are left out. */
  private static String line(String sql, boolean isMutated) {
    return sql + (isMutated ? "\n" : " -- skep:harmless\n");
  }

  private void scriptWithTests(String script, String expectation, int tests) {
    write("s.hql", script);
    write(
        "s.skep.yaml",
        "setup: {sql: 'CREATE TABLE t (id INT, v INT)'}\ntests:\n"
            + each(
                tests,
                "",
                i ->
                    "  - {name: run %d, given: {t: [{id: 1, v: 5}]}, run: s.hql, expect: %s}\n"
                        .formatted(i, expectation)));
  }

  /** One statement with this many left joins, and no test. */
  void leftJoins(int count) {
    write("skep.yaml", "schema: schema.hql");
    write(
        "schema.hql",
        "CREATE TABLE f (id INT, %s);\n".formatted(each(count, ", ", "k%d INT"::formatted))
            + each(count, "", "CREATE TABLE d%d (id INT, v STRING);\n"::formatted));
    write(
        "s.hql",
        "SELECT f.id, %s FROM f\n%s;"
            .formatted(
                each(count, ", ", "d%d.v AS v%<d"::formatted),
                each(count, "\n", "LEFT JOIN d%d ON f.k%<d = d%<d.id"::formatted)));
  }

  /** This many scripts, each with a join, a window and a grouping, a file of DDL, and a test. */
  void warehouse(int scripts) {
    write("skep.yaml", "schema: ddl\nscripts: etl\nvariables: {day: 2024-03-01}");
    for (int i = 0; i < scripts; i++) {
      write(
          "ddl/d%d.hql".formatted(i),
          """
          CREATE TABLE event# (id INT, seq INT, shop INT, amount DECIMAL(9,2)) PARTITIONED BY (day STRING) STORED AS ORC;
          CREATE TABLE shop# (id INT, city STRING);
          CREATE TABLE sales# (city STRING, amount DECIMAL(19,2)) PARTITIONED BY (day STRING) STORED AS ORC;
          """
              .replace("#", "" + i));
      write(
          "etl/s%d.hql".formatted(i),
          """
          INSERT OVERWRITE TABLE sales# PARTITION (day = '${day}')
          SELECT s.city, sum(e.amount) AS amount
          FROM (SELECT *, row_number() OVER (PARTITION BY id ORDER BY seq DESC) AS place FROM event# WHERE day = '${day}') e
          JOIN shop# s ON e.shop = s.id
          WHERE e.place = 1 AND e.amount > 0
          GROUP BY s.city;
          """
              .replace("#", "" + i));
      write(
          "tests/s%d.skep.yaml".formatted(i),
          """
          tests:
            - name: the latest events count
              given:
                shop#: [{id: 1, city: Lund}, {id: 2, city: Lund}]
                event#: |
                  id | seq | shop | amount | day
                  1  | 1   | 1    | 9      | 2024-03-01
                  1  | 2   | 1    | 5      | 2024-03-01
                  2  | 1   | 2    | 2      | 2024-03-01
              run: ../etl/s#.hql
              expect: {sales#: [{city: Lund, amount: 7}]}
          """
              .replace("#", "" + i));
    }
  }

  /** A warehouse in Git, each of whose scripts has since been edited without changing its rows. */
  void editedWarehouse(int scripts) {
    warehouse(scripts);
    try {
      String commit =
          "git init -q && git add . && git -c user.name=skep -c user.email=skep@example.org commit -qm first";
      new ProcessBuilder("sh", "-c", commit)
          .directory(folder.toFile())
          .inheritIO()
          .start()
          .waitFor();
      for (int i = 0; i < scripts; i++) {
        String name = "etl/s%d.hql".formatted(i);
        write(name, Files.readString(folder.resolve(name)).replace("e.amount > 0", "0 < e.amount"));
      }
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException("Cannot commit " + folder, e);
    }
  }

  /** A test of a shell script that calls Hive this many times. */
  void shellJob(int calls) {
    write(
        "job.sh",
        "#!/bin/bash\nset -e\n"
            + each(calls, "", "hive -e 'INSERT INTO t SELECT %d'\n"::formatted));
    write(
        "job.skep.yaml",
        """
        setup: {sql: CREATE TABLE t (n INT)}
        tests: [{name: job, run: {shell: job.sh}, expect: {query: SELECT count(*) AS n FROM t, rows: [{n: %d}]}}]
        """
            .formatted(calls));
  }

  private static String each(int count, String separator, IntFunction<String> part) {
    return IntStream.range(0, count).mapToObj(part).collect(joining(separator));
  }

  private void write(String name, String text) {
    Path file = folder.resolve(name);
    try {
      Files.createDirectories(file.resolve("..").normalize());
      Files.writeString(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
