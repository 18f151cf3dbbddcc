package dev.skep.mapreduce;

import static dev.skep.mapreduce.Jobs.count;
import static dev.skep.mapreduce.Jobs.line;
import static dev.skep.mapreduce.Jobs.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.Mapper;
import org.junit.jupiter.api.Test;
import org.opentest4j.AssertionFailedError;

class ExpectationsTest {
  private final MapDriver<LongWritable, Text, Text, IntWritable> words =
      MapDriver.newMapDriver(new Jobs.WordCountMapper());
  private final MapDriver<Object, Object, Object, Object> identity =
      MapDriver.newMapDriver(new Mapper<>());

  /** Has neither equals nor toString. */
  static class Plain implements Writable {
    int number;

    static Plain of(int number) {
      var plain = new Plain();
      plain.number = number;
      return plain;
    }

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeByte(number);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      number = in.readByte();
    }
  }

  static class Forgetful extends Plain {
    String note;

    @Override
    public String toString() {
      return number + " " + note;
    }
  }

  @Test
  void showsADiffThatAnIdeCanOpen() {
    words
        .withInput(line("ant cat dog"))
        .withAllOutput(List.of(count("ant", 1), count("cat", 2), count("dog", 1), count("eel", 1)));

    var failure = catchThrowableOfType(AssertionFailedError.class, words::runTest);

    assertThat(failure)
        .hasMessage(
            """
            output: 1 row differs, 1 is missing, 2 match
                | key | value
              ~ | cat | 1 (expected 2)
              - | eel | 1\
            """);
    assertThat(failure.getExpected().getStringRepresentation()).contains("eel");
    assertThat(failure.getActual().getStringRepresentation()).contains("cat").doesNotContain("eel");
  }

  @Test
  void demandsOrderUnlessToldOtherwise() {
    words.withInput(line("cat dog")).withOutput(count("dog", 1)).withOutput(count("cat", 1));

    assertThatThrownBy(words::runTest)
        .hasMessage(
            """
            output: all 2 rows match, but their order differs from row 1 on
                | key                | value
              ~ | cat (expected dog) | 1
              ~ | dog (expected cat) | 1\
            """);
  }

  @Test
  void countsDuplicatesWithoutOrder() {
    words
        .withInput(line("cat cat dog"))
        .withAllOutput(List.of(count("dog", 1), count("dog", 1), count("cat", 1)));

    assertThatThrownBy(() -> words.runTest(false)).isInstanceOf(AssertionError.class);
  }

  @Test
  void namesTheTypesOfValuesThatLookAlike() {
    identity.withInput(text("k"), new LongWritable(1)).withOutput(text("k"), new IntWritable(1));

    assertThatThrownBy(identity::runTest)
        .hasMessageContainingAll("1 <LongWritable>", "1 <IntWritable>");
  }

  @Test
  void comparesValuesWithoutEqualsByTheirBytes() {
    identity
        .withInput(text("same"), Plain.of(1))
        .withOutput(text("same"), Plain.of(1))
        .withInput(text("other"), Plain.of(2))
        .withOutput(text("other"), Plain.of(3));

    assertThatThrownBy(identity::runTest)
        .hasMessageContainingAll("Plain[02]", "Plain[03]", "1 row differs");
  }

  @Test
  void acceptsAnExpectedNaN() throws IOException {
    var nan = new DoubleWritable(Double.NaN);

    identity.withInput(text("k"), nan).withOutput(text("k"), nan).runTest();
  }

  @Test
  void refusesAnExpectationThatLosesAFieldInItsBytes() {
    var value = new Forgetful();
    value.note = "urgent";

    assertThatThrownBy(() -> identity.withOutput(text("k"), value))
        .hasMessageContaining("'0 urgent' comes back from its own bytes as '0 null'");
  }

  @Test
  void showsOnlyThePairsOutsideATolerance() {
    var driver =
        MapDriver.newMapDriver(new Mapper<Text, IntWritable, Text, IntWritable>())
            .withValueComparator((a, b) -> Math.abs(a.get() - b.get()) / 2)
            .withAll(List.of(count("near", 10), count("far", 10)))
            .withAllOutput(List.of(count("near", 11), count("far", 12)));

    assertThatThrownBy(driver::runTest)
        .hasMessageContaining("1 row differs")
        .hasMessageNotContaining("11");
  }

  @Test
  void reportsOutputAndCountersTogether() {
    words.withInput(line("cat")).withCounter("words", "seen", 2).withCounter("words", "never", 0);

    assertThatThrownBy(words::runTest)
        .hasMessage(
            """
            output: 1 row is unexpected
                | key | value
              + | cat | 1
            counters: 1 row differs, 1 matches
                | counter      | value
              ~ | words / seen | 1 (expected 2)\
            """);
  }

  @Test
  void objectsToOtherCountersOnlyWhenStrict() {
    words.withInput(line("cat")).withStrictCounterChecking();

    assertThatThrownBy(() -> words.run(true))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("seen");
  }
}
