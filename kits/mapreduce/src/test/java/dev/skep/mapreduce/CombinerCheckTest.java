package dev.skep.mapreduce;

import static dev.skep.mapreduce.Jobs.count;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;
import org.junit.jupiter.api.Test;

class CombinerCheckTest {
  static class Average extends Reducer<Text, IntWritable, Text, IntWritable> {
    @Override
    protected void reduce(Text key, Iterable<IntWritable> values, Context context)
        throws IOException, InterruptedException {
      int sum = 0;
      int count = 0;
      for (IntWritable value : values) {
        sum += value.get();
        count++;
      }
      write(key, new IntWritable(sum / count), context);
      context.getCounter("average", "calls").increment(1);
    }

    void write(Text key, IntWritable average, Context context)
        throws IOException, InterruptedException {
      context.write(key, average);
    }
  }

  static class AverageToFile extends Average {
    @Override
    void write(Text key, IntWritable average, Context context)
        throws IOException, InterruptedException {
      var outputs = new MultipleOutputs<>(context);
      outputs.write(key, average, "averages");
      outputs.close();
    }
  }

  @Test
  void passesASum() throws IOException {
    assertThat(checked(new IntSumReducer<>(), new IntSumReducer<>()).run())
        .containsExactly(count("a", 90));
  }

  @Test
  void leavesTheCountersOfOneRun() throws IOException {
    var driver = checked(new Average(), new Reducer<>());
    driver.run();

    assertThat(driver.getCounters().findCounter("average", "calls").getValue()).isEqualTo(1);
  }

  @Test
  void failsACombinerThatTheResultDependsOn() {
    assertThatThrownBy(checked(new Average(), new IntSumReducer<>())::run)
        .isInstanceOf(AssertionError.class)
        .hasMessageStartingWith("The result changes when the combiner runs once");
  }

  @Test
  void failsAnAverageOfAverages() {
    assertThatThrownBy(checked(new Average(), new Average())::run)
        .hasMessage(
            """
            The result changes when the combiner runs several times, and Hadoop may run it any \
            number of times.
            Expected is the result when it runs once.
            output: 1 row differs
                | key | value
              ~ | a   | 37 (expected 30)\
            """);
  }

  @Test
  void looksAtSideOutputsToo() {
    assertThatThrownBy(checked(new AverageToFile(), new Average())::run)
        .hasMessageContaining("output 'averages'");
  }

  @Test
  void needsACombiner() {
    assertThatThrownBy(checked(new Average(), null)::run)
        .hasMessage("There is no combiner to check: call withCombiner(combiner)");
  }

  private static MapReduceDriver<Text, IntWritable, Text, IntWritable, Text, IntWritable> checked(
      Reducer<Text, IntWritable, Text, IntWritable> reducer,
      Reducer<Text, IntWritable, Text, IntWritable> combiner) {
    return MapReduceDriver.newMapReduceDriver(
            new Mapper<Text, IntWritable, Text, IntWritable>(), reducer, combiner)
        .withCombinerCheck()
        .withAll(List.of(count("a", 10), count("a", 20), count("a", 60)));
  }
}
