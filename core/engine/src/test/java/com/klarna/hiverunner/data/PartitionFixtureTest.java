package com.klarna.hiverunner.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.skep.testing.OnlyOnHive4;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;

class PartitionFixtureTest extends OnSandbox {

  @Test
  void twoCommitsToOnePartitionAppend() {
    sql("CREATE TABLE t (id INT) PARTITIONED BY (p STRING)");

    into("t").addRow(1, "a").addRow(2, "b").addRow(3, "a").commit();
    into("t").addRow(4, "a").addRow(5, "c").commit();

    assertThat(query("SELECT * FROM t")).containsExactly("1|a", "3|a", "4|a", "2|b", "5|c");
    assertThat(contents("t/p=a")).containsExactly("000000_0", "000000_0_copy_1");
  }

  @Test
  void nullAndEmptyGoToTheDefaultPartition() {
    sql("CREATE TABLE t (id INT) PARTITIONED BY (p STRING, n INT)");

    into("t").addRow(1, null, 7).addRow(2, "", 7).withColumns("id").addRow(3).commit();

    assertThat(query("SHOW PARTITIONS t"))
        .containsExactly(
            "p=__HIVE_DEFAULT_PARTITION__/n=7",
            "p=__HIVE_DEFAULT_PARTITION__/n=__HIVE_DEFAULT_PARTITION__");
    assertThat(query("SELECT id, n FROM t")).containsExactly("1|7", "2|7", "3|null");
  }

  @Test
  void valuesAreEscaped() {
    sql("CREATE TABLE t (id INT) PARTITIONED BY (p STRING)");
    List<String> values = List.of("a/b", "k=v", "../..", "10:30", "50%", "x y", "*", "it's", "A");

    for (int round = 0; round < 2; round++) {
      InsertIntoTable insert = into("t");
      values.forEach(value -> insert.addRow(1, value));
      insert.commit();
    }

    assertThat(query("SELECT p FROM t")).hasSize(2 * values.size()).hasSameElementsAs(values);
    assertThat(query("SHOW PARTITIONS t")).contains("p=a%2Fb", "p=k%3Dv");
  }

  @Test
  void typedValuesNameThePartitionsThatSqlWould() {
    sql(
        "CREATE TABLE t (id INT) PARTITIONED BY (n INT, d DATE, m DECIMAL(4,2), b BOOLEAN)",
        "ALTER TABLE t ADD PARTITION (n=7, d='2024-02-29', m=1.5, b=true)");

    into("t")
        .addRow(1, "007", "2024/02/29", "1.50", "TRUE")
        .addRow(2, 7L, LocalDate.of(2024, 2, 29), 1.5, true)
        .commit();

    assertThat(query("SHOW PARTITIONS t")).containsExactly("n=7/d=2024-02-29/m=1.5/b=true");
    assertThat(query("SELECT id FROM t WHERE n = 7 AND d = '2024-02-29'"))
        .containsExactly("1", "2");
  }

  @Test
  void aPartitionKeepsItsOwnLocationAndFormat() {
    sql(
        "CREATE TABLE t (id INT) PARTITIONED BY (p STRING)",
        "ALTER TABLE t ADD PARTITION (p='old') LOCATION 'hdfs://prod/elsewhere'");
    into("t").addRow(1, "old").commit();
    sql("ALTER TABLE t SET FILEFORMAT PARQUET");

    into("t").addRow(2, "old").addRow(3, "new").commit();

    assertThat(query("SELECT * FROM t")).containsExactly("3|new", "1|old", "2|old");
    assertThat(sandbox.localFile("hdfs://prod/elsewhere/000000_0_copy_1")).hasContent("2");
  }

  @Test
  void aTableAtAClusterLocationLivesInTheSandbox() {
    sql("CREATE EXTERNAL TABLE t (id INT) PARTITIONED BY (p STRING) LOCATION 's3a://lake/t'");

    into("t").addRow(1, "a").commit();

    assertThat(query("SELECT * FROM t")).containsExactly("1|a");
    assertThat(sandbox.localFile("s3a://lake/t/p=a/000000_0")).hasContent("1");
  }

  @Test
  void filesThatWereInANewPartitionsFolderAreKeptAndCounted() throws IOException {
    sql("CREATE TABLE t (id INT) PARTITIONED BY (p STRING)");
    Path folder = Files.createDirectories(warehouse().resolve("t/p=a"));
    Files.writeString(folder.resolve("000000_0"), "1\n");

    into("t").addRow(2, "a").commit();

    assertThat(query("SELECT count(*) FROM t")).containsExactly("2");
  }

  @Test
  @OnlyOnHive4("A temporary table cannot have partitions")
  void aTemporaryTableHidesTheOther() {
    sql(
        "CREATE TABLE t (id INT NOT NULL)",
        "CREATE TEMPORARY TABLE t (id INT) PARTITIONED BY (p STRING)");

    into("t").addRow(null, "a").commit();
    into("t").addRow(2, "a").addRow(3, "b").commit();

    assertThat(query("SELECT * FROM t")).containsExactlyInAnyOrder("null|a", "2|a", "3|b");
    assertThat(query("SELECT count(*) FROM t")).containsExactly("3");
    assertThat(contents("t")).isEmpty();
  }

  @Test
  void nothingIsLeftWhenTheMetastoreRefusesAPartition() {
    sql("CREATE TABLE t (id INT) PARTITIONED BY (a STRING, b STRING, c STRING, d STRING)");
    into("t").addRow(1, "a", "b", "c", "d").commit();
    List<String> before = contents("t");
    String tooLong = "x".repeat(200);

    assertThatIllegalArgumentException()
        .isThrownBy(
            into("t")
                    .addRow(2, "a", "b", "c", "d")
                    .addRow(3, "e", "f", "g", "h")
                    .addRow(4, tooLong, tooLong, tooLong, tooLong)
                ::commit)
        .withMessageStartingWith("Cannot insert into default.t: ");

    assertThat(contents("t")).isEqualTo(before);
    assertThat(query("SHOW PARTITIONS t")).containsExactly("a=a/b=b/c=c/d=d");
    assertThat(query("DESCRIBE FORMATTED t").toString()).containsPattern("numRows\\s*\\|1\\s");
  }
}
