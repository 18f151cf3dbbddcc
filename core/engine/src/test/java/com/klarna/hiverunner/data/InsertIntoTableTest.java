package com.klarna.hiverunner.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.skep.table.format.TextFormat;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class InsertIntoTableTest extends OnSandbox {

  @BeforeEach
  void createTable() {
    sql("CREATE TABLE sale (id TINYINT, name STRING, amount DECIMAL(4,2))");
  }

  @Test
  void buildsRowsStepByStep() {
    into("sale")
        .addRow(1, "Ann", 1.5)
        .copyRow()
        .set("id", 2)
        .newRow()
        .set("name", "Bob")
        .withColumns("amount", "id")
        .addRow("2.345", "4")
        .copyRow()
        .setRow(null, 5)
        .withAllColumns()
        .addRow(6, null, 0)
        .addRows("id | name\n7 | Eve")
        .set("amount", 7)
        .commit();

    assertThat(query("SELECT * FROM sale"))
        .containsExactly(
            "1|Ann|1.50",
            "2|Ann|1.50",
            "null|Bob|null",
            "4|null|2.35",
            "5|null|null",
            "6|null|0.00",
            "7|Eve|7.00");
  }

  @Test
  void setStartsTheFirstRowAndALoneNullIsAValue() {
    into("sale").set("id", 1).withColumns("name").addRow((Object[]) null).commit();

    assertThat(query("SELECT id FROM sale")).containsExactly("1", "null");
  }

  @Test
  void eachCommitWritesWhatCameSinceTheLast() {
    InsertIntoTable insert = into("sale").withColumns("id");

    insert.commit();
    assertThat(contents("sale")).isEmpty();
    insert.addRow(1).commit();
    insert.addRow(2).commit();

    assertThat(query("SELECT id FROM sale")).containsExactly("1", "2");
  }

  @Test
  void namesMayHaveAnyCaseAndVariables() {
    sql("SET c=Name");

    InsertIntoTable.on(sandbox, "Default", "`SALE`")
        .withColumns("ID")
        .addRow(1)
        .set("${hiveconf:c}", "Ann")
        .commit();

    assertThat(query("SELECT id, name FROM sale")).containsExactly("1|Ann");
  }

  @Test
  void aFormatAppliesToTextFromCode() {
    into("sale")
        .withFormat(TextFormat.DEFAULT.withDecimalSeparator(','))
        .addRow(1, "a", "1,234")
        .commit();

    assertThat(query("SELECT amount FROM sale")).containsExactly("1.23");
  }

  @Test
  void unknownNamesGetTheNearest() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> into("sael"))
        .withMessage(
            "Cannot insert into default.sael: there is no table 'sael' (did you mean 'sale'?)");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> InsertIntoTable.on(sandbox, "defalt", "sale"))
        .withMessageEndingWith("there is no database 'defalt' (did you mean 'default'?)");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> into("sale").withColumns("amout"))
        .withMessage("default.sale has no column 'amout' (did you mean 'amount'?)");
    assertThatIllegalArgumentException().isThrownBy(() -> into("sale").set("amout", 1));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> into("sale").withColumns("id", "ID"))
        .withMessage("The column 'ID' is named twice");
  }

  @Test
  void aViewIsRefused() {
    sql("CREATE VIEW v AS SELECT * FROM sale");

    assertThatIllegalArgumentException()
        .isThrownBy(() -> into("v"))
        .withMessageStartingWith(
            "Cannot insert into default.v: it is a view; insert into the tables that it selects"
                + " from");
  }

  @Test
  void aValueThatDoesNotFitIsRefusedAtOnce() {
    InsertIntoTable insert = into("sale").addRow(1, "a", 1);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> insert.addRow(300, "b", 1))
        .withMessageStartingWith("row 2: column 'id' (tinyint) cannot take 300: ");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> insert.set("id", "abc"))
        .withMessageStartingWith("row 1: column 'id' (tinyint) cannot take \"abc\": ");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> insert.setRow(2, "b", 123))
        .withMessageStartingWith("row 1: column 'amount' (decimal(4,2)) cannot take 123: ");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> insert.addRow(2, "b"))
        .withMessage(
            "row 2: default.sale takes one value for each of (id, name, amount), but got 2; name"
                + " other columns with withColumns");
    assertThatIllegalArgumentException().isThrownBy(() -> insert.addRows("id\n2\nx"));

    insert.commit();
    assertThat(query("SELECT * FROM sale")).containsExactly("1|a|1.00");
  }

  @Test
  void thereMustBeARowToCopy() {
    assertThatIllegalStateException().isThrownBy(into("sale")::copyRow);
  }

  @Test
  void rowsThatWereNeverCommittedAreReported() {
    InsertIntoTable forgotten = into("sale").newRow().newRow();
    InsertIntoTable cutShort = into("sale").newRow();
    assertThatIllegalArgumentException().isThrownBy(() -> cutShort.set("id", "x"));

    assertThatIllegalStateException()
        .isThrownBy(forgotten::requireCommitted)
        .withMessage(
            "2 rows were added to default.sale but never written; end the insertInto chain with"
                + " commit()");
    assertThatCode(cutShort::requireCommitted).doesNotThrowAnyException();
    forgotten.commit();
    assertThatCode(forgotten::requireCommitted).doesNotThrowAnyException();
  }

  @Test
  void aTableThatChangedMeanwhileIsRefused() {
    InsertIntoTable insert = into("sale").newRow();
    sql("ALTER TABLE sale ADD COLUMNS (extra INT)");

    assertThatIllegalArgumentException()
        .isThrownBy(insert::commit)
        .withMessageEndingWith("its columns have changed since insertInto was called");
  }
}
