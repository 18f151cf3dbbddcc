package com.klarna.hiverunner.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.skep.testing.OnlyOnHive4;
import java.time.Instant;
import org.junit.jupiter.api.Test;

/** What SQL's INSERT does beyond writing the values that it is given. */
class InsertRulesTest extends OnSandbox {

  private static final String ACID = " STORED AS ORC TBLPROPERTIES ('transactional'='true')";

  @Test
  void aColumnLeftOutTakesItsDefaultAndANullStaysNull() {
    sql("CREATE TABLE t (id INT, state STRING DEFAULT 'new', fee DECIMAL(2,1) DEFAULT 1.5)" + ACID);

    into("t")
        .withColumns("id")
        .addRow(1)
        .copyRow()
        .set("id", 2)
        .set("state", null)
        .newRow()
        .set("id", 3)
        .set("fee", 9)
        .addRows("id | state\n4 | old")
        .withAllColumns()
        .addRow(5, null, null)
        .commit();

    assertThat(query("SELECT * FROM t"))
        .containsExactly("1|new|1.5", "2|null|1.5", "3|new|9.0", "4|old|1.5", "5|null|null");
  }

  @Test
  void aDefaultReadsTheClockAndMeetsTheConstraints() {
    sql(
        "CREATE TABLE t (id INT, seen TIMESTAMP DEFAULT CURRENT_TIMESTAMP(), CONSTRAINT known CHECK (seen IS NOT NULL) ENABLE)"
            + ACID,
        "SET skep.clock=2024-03-01T11:00");

    into("t").withColumns("id").addRow(1).commit();

    assertThat(query("SELECT * FROM t")).containsExactly("1|2024-03-01 11:00:00");
  }

  @Test
  @OnlyOnHive4("Hive 3 has no SURROGATE_KEY")
  void eachRowGetsASurrogateKeyOfItsOwn() {
    sql("CREATE TABLE t (id INT, k BIGINT DEFAULT SURROGATE_KEY())" + ACID);

    into("t").withColumns("id").addRow(1).addRow(2).commit();
    into("t").withColumns("id").addRow(3).commit();

    assertThat(query("SELECT k FROM t WHERE k > 0")).hasSize(3).doesNotHaveDuplicates();
  }

  @Test
  void anImmutableTableTakesRowsOnlyWhereItHasNone() {
    sql("CREATE TABLE t (x INT) PARTITIONED BY (p STRING) TBLPROPERTIES ('immutable'='true')");
    into("t").addRow(1, "a").commit();
    into("t").addRow(2, "b").commit();

    assertThatIllegalArgumentException()
        .isThrownBy(() -> into("t").addRow(3, "c").addRow(4, "a").commit())
        .withMessage("Cannot insert into default.t: it is immutable, and already has rows in p=a");
    assertThat(query("SELECT * FROM t")).containsExactly("1|a", "2|b");
  }

  @Test
  void bothTimesInTheHourThatTheClocksRepeatAreKept() {
    Instant first = Instant.parse("2023-10-29T00:30:00Z");
    Instant second = first.plusSeconds(3600);
    sql(
        "SET hive.local.time.zone=Europe/Paris",
        "CREATE TABLE t (seen TIMESTAMP WITH LOCAL TIME ZONE)");

    into("t").addRow(first).addRow(second).commit();

    assertThat(sandbox.execute(sandbox.classify("SELECT * FROM t")).table().column("seen"))
        .containsExactly(first, second);
  }
}
