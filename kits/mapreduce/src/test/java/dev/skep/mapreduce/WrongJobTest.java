package dev.skep.mapreduce;

import static dev.skep.mapreduce.Jobs.count;
import static dev.skep.mapreduce.Jobs.line;
import static dev.skep.mapreduce.Jobs.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.mapreduce.types.Pair;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;
import org.apache.hadoop.mapreduce.lib.partition.HashPartitioner;
import org.junit.jupiter.api.Test;

/** Jobs that a cluster would fail, or answer differently, must not pass under default settings. */
class WrongJobTest {
  private final MapReduceDriver<LongWritable, Text, Text, IntWritable, Text, IntWritable> driver =
      MapReduceDriver.newMapReduceDriver(new Jobs.WordCountMapper(), new Jobs.WordCountReducer());

  static class Counting extends Reducer<Text, IntWritable, Text, IntWritable> {
    @Override
    protected void reduce(Text key, Iterable<IntWritable> values, Context context)
        throws IOException, InterruptedException {
      int[] count = {0};
      values.forEach(unused -> count[0]++);
      context.write(key, new IntWritable(count[0]));
    }
  }

  static class FirstValue extends Reducer<Text, IntWritable, Text, IntWritable> {
    @Override
    protected void reduce(Text key, Iterable<IntWritable> values, Context context)
        throws IOException, InterruptedException {
      context.write(key, values.iterator().next());
    }
  }

  static class LowerCase extends Reducer<Text, IntWritable, Text, IntWritable> {
    @Override
    protected void reduce(Text key, Iterable<IntWritable> values, Context context)
        throws IOException, InterruptedException {
      context.write(text(key.toString().replace('B', 'b')), values.iterator().next());
    }
  }

  static class NeverCloses extends Reducer<Text, IntWritable, Text, IntWritable> {
    @Override
    protected void setup(Context context) throws IOException, InterruptedException {
      new MultipleOutputs<>(context).write("audit", text("k"), new IntWritable(1));
    }
  }

  static class DoubleSum extends Reducer<Text, DoubleWritable, Text, DoubleWritable> {
    @Override
    protected void reduce(Text key, Iterable<DoubleWritable> values, Context context)
        throws IOException, InterruptedException {
      var sum = new DoubleWritable();
      values.forEach(value -> sum.set(sum.get() + value.get()));
      context.write(key, sum);
    }
  }

  static class WithoutHashCode implements WritableComparable<WithoutHashCode> {
    @Override
    public void write(DataOutput out) {}

    @Override
    public void readFields(DataInput in) {}

    @Override
    public int compareTo(WithoutHashCode other) {
      return 0;
    }
  }

  /** Returns a job whose settings are the driver's. */
  private Job job() throws IOException {
    Job job = Job.getInstance(driver.getConfiguration());
    driver.setConfiguration(job.getConfiguration());
    return job;
  }

  private static MapReduceDriver<Text, IntWritable, Text, IntWritable, Text, IntWritable> reducing(
      Reducer<Text, IntWritable, Text, IntWritable> reducer) {
    return MapReduceDriver.newMapReduceDriver(
        new Mapper<Text, IntWritable, Text, IntWritable>(), reducer);
  }

  @Test
  void theJobsReducersSplitAGroupThatItsPartitionerIgnores() throws IOException {
    Job job = job();
    job.setGroupingComparatorClass(Jobs.ByInitial.class);
    job.setNumReduceTasks(2);

    assertThat(driver.withInput(line("a1 a2")).run())
        .containsExactlyInAnyOrder(count("a1", 1), count("a2", 1));
  }

  @Test
  void aPartitionerThatSplitsAGroupNeedsTheNumberOfReducers() throws IOException {
    Job job = job();
    job.setGroupingComparatorClass(Jobs.ByInitial.class);
    job.setPartitionerClass(HashPartitioner.class);

    assertThatThrownBy(driver.withInput(line("a1 a2"))::run)
        .hasMessageContaining("separates the keys 'a1' and 'a2'");
  }

  @Test
  void aJobThatStatesOneReducerNeverAsksItsPartitioner() throws IOException {
    Job job = job();
    job.setGroupingComparatorClass(Jobs.ByInitial.class);
    job.setPartitionerClass(HashPartitioner.class);
    job.setNumReduceTasks(1);

    assertThat(driver.withInput(line("a1 a2")).run()).containsExactly(count("a2", 2));
  }

  @Test
  void aPartitionerThatKeepsGroupsWholeNeedsNoNumber() throws IOException {
    Job job = job();
    job.setGroupingComparatorClass(Jobs.ByInitial.class);
    job.setPartitionerClass(ShuffleTest.InitialPartitioner.class);

    assertThat(driver.withInput(line("b a1 a2")).run())
        .containsExactly(count("a2", 2), count("b", 1));
  }

  @Test
  void aJobWithoutReducersDoesNotReduce() throws IOException {
    job().setNumReduceTasks(0);

    assertThatThrownBy(driver.withInput(line("a"))::run)
        .hasMessageContaining("never runs its reducer");
  }

  @Test
  void aPipelineHasTheJobsReducers() throws IOException {
    var pipeline =
        PipelineMapReduceDriver.<LongWritable, Text, Text, IntWritable>newPipelineMapReduceDriver()
            .withMapReduce(new Jobs.WordCountMapper(), new Jobs.WordCountReducer())
            .withMapReduce(new Mapper<>(), new Reducer<>())
            .withInput(line("a b c"));
    pipeline.getConfiguration().setInt("mapreduce.job.reduces", 2);

    assertThat(pipeline.run()).containsExactly(count("a", 1), count("c", 1), count("b", 1));
  }

  @Test
  void aHashedKeyNeedsAHashCode() {
    var keys =
        MapReduceDriver.newMapReduceDriver(new Mapper<>(), new Reducer<>())
            .withNumReduceTasks(2)
            .withInput(new WithoutHashCode(), text("v"));

    assertThatThrownBy(keys::run).hasMessageContaining("has no hashCode()");
  }

  @Test
  void aPartitionerOfTheOtherApiIsRefused() {
    assertThatThrownBy(
            () -> driver.withPartitioner(new org.apache.hadoop.mapred.lib.HashPartitioner<>(), 2))
        .hasMessageStartingWith("This driver needs an org.apache.hadoop.mapreduce.Partitioner");
  }

  @Test
  void pairsForAReduceDriverAreSortedAsBytes() {
    driver.withKeyOrderComparator(new ShuffleTest.Descending());

    assertThat(driver.sortAndGroup(List.of(count("a", 1), count("b", 2))))
        .hasToString("[[(b, 2)], [(a, 1)]]");
  }

  @Test
  void theJobsCombinerRunsOnItsOwnOutput() throws IOException {
    job().setCombinerClass(Counting.class);

    assertThatThrownBy(driver.withInput(line("a a a"))::run)
        .hasMessageStartingWith("The result changes when the combiner runs several times");
  }

  @Test
  void aCombinerThatAddsDoublesPasses() throws IOException {
    var sums =
        MapReduceDriver.newMapReduceDriver(
            new Mapper<Text, DoubleWritable, Text, DoubleWritable>(),
            new DoubleSum(),
            new DoubleSum());
    for (double value : new double[] {0.1, 0.2, 0.3}) {
      sums.addInput(text("a"), new DoubleWritable(value));
    }

    assertThat(sums.run())
        .containsExactly(new Pair<>(text("a"), new DoubleWritable(0.1 + 0.2 + 0.3)));
  }

  @Test
  void aCombinerSeesOneMapperAtATime() throws IOException {
    var join =
        MultipleInputsMapReduceDriver.newMultipleInputMapReduceDriver(
                new Reducer<Text, IntWritable, Text, IntWritable>())
            .withCombiner(new Jobs.WordCountReducer())
            .withMapper(new Jobs.WordCountMapper())
            .withInput(new LongWritable(0), text("a a"))
            .withMapper(new Jobs.WordCountMapper())
            .withInput(new LongWritable(0), text("a"));

    assertThat(join.run()).containsExactly(count("a", 2), count("a", 1));
  }

  @Test
  void aCombinersOutputIsNotSortedAgain() {
    driver.withCombiner(new LowerCase()).withInput(line("B a b"));

    assertThatThrownBy(driver::run)
        .hasMessageStartingWith("The combiner wrote the key 'a' out of order");
  }

  @Test
  void theOrderOfValuesCanBeChecked() throws IOException {
    var pairs = List.of(count("a", 1), count("a", 2));

    assertThat(reducing(new Counting()).withValueOrderCheck().withAll(pairs).run())
        .containsExactly(count("a", 2));
    assertThatThrownBy(reducing(new FirstValue()).withValueOrderCheck().withAll(pairs)::run)
        .hasMessageStartingWith("The result changes with the order of a key's values");
  }

  @Test
  void aWholeJobMustDeclareWhatItsMapperWrites() throws IOException {
    Job job = job();
    job.setMapperClass(Jobs.WordCountMapper.class);
    job.setOutputKeyClass(Text.class);

    assertThatThrownBy(driver.withInput(line("a"))::run)
        .hasMessageStartingWith("Type mismatch in value");
  }

  @Test
  void aWholeJobMustDeclareItsNamedOutputs() throws IOException {
    Job job = job();
    job.setMapperClass(Jobs.WordCountMapper.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(IntWritable.class);
    driver
        .withReducer(new NeverCloses())
        .withInput(line("a"))
        .withMultiOutput("audit", count("k", 1));

    assertThatThrownBy(driver::run)
        .hasMessageContaining("'audit'")
        .isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void multipleOutputsMustBeClosed() {
    driver
        .withReducer(new NeverCloses())
        .withInput(line("a"))
        .withMultiOutput("audit", count("k", 1));

    assertThatThrownBy(driver::run).hasMessageStartingWith("A task left the output 'audit' open");
  }

  @Test
  void hadoopsOwnCountersCannotPassForZero() {
    assertThatThrownBy(() -> driver.withCounter(TaskCounter.MAP_OUTPUT_RECORDS, 0))
        .hasMessageStartingWith("MAP_OUTPUT_RECORDS is one of Hadoop's own counters");
  }
}
