package com.klarna.hiverunner.data;

import static dev.skep.testing.Versions.HIVE_3;
import static dev.skep.testing.Versions.byVersion;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.klarna.hiverunner.data.RandomType.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random tables get the same rows from insertInto and from INSERT. -Dseeds=500 tries more. */
class SameAsSqlTest extends OnSandbox {

  private static final String TRANSACTIONAL = ", 'transactional'='true'";
  private static final String INSERT_ONLY =
      TRANSACTIONAL + ", 'transactional_properties'='insert_only'";
  private static final List<List<String>> FORMATS =
      List.of(
          List.of("TEXTFILE", ""),
          List.of("SEQUENCEFILE", ""),
          List.of("RCFILE", ""),
          List.of("ORC", ""),
          List.of("PARQUET", ""),
          List.of("AVRO", ""),
          List.of(byVersion("TEXTFILE", "JSONFILE"), ""),
          List.of("ORC", TRANSACTIONAL),
          List.of("PARQUET", INSERT_ONLY),
          List.of("TEXTFILE", INSERT_ONLY));

  private static final String BUCKET =
      "regexp_extract(INPUT__FILE__NAME, '(/0|/bucket_)([0-9]{5})[^/]*$', 2)";

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("seeds", 20));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void sameRows(int seed) {
    Random random = new Random(seed * 0x9E3779B97F4A7C15L);
    List<String> format = FORMATS.get(seed % FORMATS.size());
    List<RandomType> types = new ArrayList<>(List.of(RandomType.primitive(random)));
    for (int more = random.nextInt(5); more > 0; more--) {
      RandomType type = RandomType.any(random, 2);
      if (HIVE_3 && type.name().contains("binary")) {
        continue; // Hive 3 fails to compile a binary constant inside some expressions.
      }
      // Avro widens small integers, and INSERT cannot convert a nested value to match.
      if (!format.get(0).equals("AVRO") || !type.name().matches(".*<.*(tiny|small)int.*")) {
        types.add(type);
      }
    }
    int stored = types.size();
    for (int more = random.nextInt(3); more > 0; more--) {
      types.add(RandomType.key(random));
    }
    // Hive's hash of a binary value takes in the unused end of whichever buffer holds it.
    boolean bucketed = random.nextBoolean() && !types.get(0).name().equals("binary");
    String definition = define(types, stored, bucketed, format, random);
    sql(
        // Statistics of columns cost a job and change no row.
        "SET hive.stats.column.autogather=false",
        "CREATE TABLE ours " + definition,
        "CREATE TABLE hives " + definition);

    String rows = insertIntoBoth(types, random) + insertIntoBoth(types, random);

    List<String> queries = new ArrayList<>(List.of("SELECT * FROM %s"));
    if (bucketed) {
      queries.add("SELECT c0, " + BUCKET + " FROM %s");
    }
    if (types.size() > stored) {
      queries.add("SHOW PARTITIONS %s");
    }
    for (String query : queries) {
      assertThat(query(query.formatted("ours")))
          .as("%s\n%s\n%s", query, definition, rows)
          .isNotEmpty()
          .containsExactlyInAnyOrderElementsOf(query(query.formatted("hives")));
    }
  }

  private static String define(
      List<RandomType> types, int stored, boolean bucketed, List<String> format, Random random) {
    String definition = columns(types, 0, stored);
    if (types.size() > stored) {
      definition += " PARTITIONED BY " + columns(types, stored, types.size());
    }
    if (bucketed) {
      // A fully transactional table cannot be sorted.
      boolean sorted = random.nextBoolean() && !format.get(1).equals(TRANSACTIONAL);
      definition +=
          " CLUSTERED BY (c0)%s INTO %s BUCKETS"
              .formatted(sorted ? " SORTED BY (c0 DESC)" : "", random.nextInt(2, 4));
    }
    return definition
        + " STORED AS %s TBLPROPERTIES ('bucketing_version'='%s'%s)"
            .formatted(format.get(0), bucketingVersion(random), format.get(1));
  }

  /** Hive 3's own INSERT hashes by version 2 even where the table says 1. */
  private static int bucketingVersion(Random random) {
    return byVersion(2, random.nextInt(1, 3));
  }

  private static String columns(List<RandomType> types, int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(i -> "c" + i + " " + types.get(i).name())
        .collect(joining(", ", "(", ")"));
  }

  private String insertIntoBoth(List<RandomType> types, Random random) {
    InsertIntoTable insert = into("ours");
    List<String> rows = new ArrayList<>();
    for (int left = random.nextInt(2, 5); left > 0; left--) {
      List<Value> row = types.stream().map(type -> type.next(random)).toList();
      insert.addRow(row.stream().map(Value::java).toArray());
      rows.add(row.stream().map(Value::sql).collect(joining(", ", "(", ")")));
    }
    String values = String.join(",\n", rows);
    sql("INSERT INTO hives VALUES " + values);
    insert.commit();
    return values + "\n";
  }
}
