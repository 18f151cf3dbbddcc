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

  /** Twenty tests that each read one table, beside this many tables of 22 columns. */
  void schema(int tables) {
    String columns = each(20, ", ", "c%d STRING"::formatted);
    write(
        "schema.hql",
        each(
            tables,
            "",
            i ->
                "CREATE EXTERNAL TABLE t%d (id INT, %s) PARTITIONED BY (dt STRING) STORED AS PARQUET LOCATION '/warehouse/t%1$d';\n"
                    .formatted(i, columns)));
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

  /** One statement with this many CTEs, each of which reads the one before, and its test. */
  void chainedCtes(int count) {
    write("schema.hql", "CREATE TABLE t (id INT, v INT);");
    write(
        "s.hql",
        "WITH c0 AS (SELECT id, v FROM t)\n"
            + each(
                count,
                "",
                i ->
                    ", c%d AS (SELECT id, v + 1 AS v FROM c%d WHERE v > %2$d)\n"
                        .formatted(i + 1, i))
            + "SELECT * FROM c%d;".formatted(count));
    write(
        "s.skep.yaml",
        "setup: schema.hql\ntests: [{name: one, given: {t: [{id: 1, v: 5}]}, run: s.hql, expect: {rows: [{id: 1, v: %d}]}}]"
            .formatted(count + 5));
  }

  /**
   * A script of this many lines, in statements of 20 lines that each fill a table, and its test.
   */
  void longScript(int lines) {
    String columns = each(17, "", "  id AS c%d,\n"::formatted);
    write(
        "s.hql",
        each(
            lines / 20,
            "",
            i -> "CREATE TABLE s%d AS SELECT\n%s  v\nFROM t WHERE v > 4;\n".formatted(i, columns)));
    write(
        "s.skep.yaml",
        "setup: {sql: 'CREATE TABLE t (id INT, v INT)'}\ntests: [{name: one, given: {t: [{id: 1, v: 5}]}, run: s.hql, expect: {%s}}]"
            .formatted(each(lines / 20, ", ", "s%d: [{v: 5}]"::formatted)));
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
