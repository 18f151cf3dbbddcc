package dev.skep.mapreduce;

import static dev.skep.mapreduce.Jobs.count;
import static dev.skep.mapreduce.Jobs.line;
import static dev.skep.mapreduce.Jobs.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.hadoop.internal.LocalHadoop;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.map.InverseMapper;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShuffleTest {
  private final MapReduceDriver<LongWritable, Text, Text, IntWritable, Text, IntWritable> driver =
      MapReduceDriver.newMapReduceDriver(new Jobs.WordCountMapper(), new Jobs.WordCountReducer());

  static class InitialPartitioner extends Partitioner<Text, IntWritable> {
    @Override
    public int getPartition(Text key, IntWritable value, int reducers) {
      return key.charAt(0) % reducers;
    }
  }

  /** Shows the grouping, the moving key, and whether tasks share an instance. */
  static class RunningTotal extends Reducer<Text, IntWritable, Text, IntWritable> {
    private int total;

    @Override
    protected void reduce(Text key, Iterable<IntWritable> counts, Context context)
        throws IOException, InterruptedException {
      String first = key.toString();
      counts.forEach(count -> total += count.get());
      context.write(text(first + ".." + key), new IntWritable(total));
    }

    @Override
    protected void cleanup(Context context) throws IOException, InterruptedException {
      context.write(
          text("reducer"), new IntWritable(context.getTaskAttemptID().getTaskID().getId()));
    }
  }

  static class Descending extends Text.Comparator {
    @Override
    public int compare(byte[] b1, int s1, int l1, byte[] b2, int s2, int l2) {
      return super.compare(b2, s2, l2, b1, s1, l1);
    }
  }

  @Test
  void givesTheAnswersOfHadoopsOwnJobRunner(@TempDir java.nio.file.Path folder) throws Exception {
    var random = new Random(6);
    List<String> lines =
        random
            .ints(200, 0, 60)
            .mapToObj(n -> "acd".charAt(n % 3) + "" + n / 3 + " g" + n % 7)
            .toList();
    var conf = new Configuration(driver.getConfiguration());
    LocalHadoop.settings(folder, folder.resolve("work"), true).forEach(conf::set);
    Job job = Job.getInstance(conf);
    job.setMapperClass(Jobs.WordCountMapper.class);
    job.setCombinerClass(Jobs.WordCountReducer.class);
    job.setReducerClass(RunningTotal.class);
    job.setPartitionerClass(InitialPartitioner.class);
    job.setSortComparatorClass(Descending.class);
    job.setGroupingComparatorClass(Jobs.ByInitial.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(IntWritable.class);
    job.setNumReduceTasks(3);
    FileInputFormat.addInputPath(job, new Path(Files.write(folder.resolve("in"), lines).toUri()));
    FileOutputFormat.setOutputPath(job, new Path(folder.resolve("out").toUri()));
    driver
        .withConfiguration(new Configuration(job.getConfiguration()))
        .withReducer(new RunningTotal())
        .withAll(lines.stream().map(Jobs::line).toList());

    assertThat(job.waitForCompletion(false)).isTrue();
    var parts = driver.runPartitioned();
    for (int part = 0; part < 3; part++) {
      assertThat(parts.get(part))
          .map(pair -> pair.getFirst() + "\t" + pair.getSecond())
          .isEqualTo(Files.readAllLines(folder.resolve("out/part-r-0000" + part)));
    }
  }

  @Test
  void sortsWithTheComparatorsBytes() throws IOException {
    driver.withKeyOrderComparator(new Descending()).withInput(line("a c b a"));

    assertThat(driver.run()).containsExactly(count("c", 1), count("b", 1), count("a", 2));
  }

  @Test
  void doesNotHideAFaultInComparingBytes() {
    driver
        .withInput(line("a b"))
        .withKeyOrderComparator(
            new Text.Comparator() {
              @Override
              public int compare(byte[] b1, int s1, int l1, byte[] b2, int s2, int l2) {
                return b1[s1 + 100];
              }
            });

    assertThatThrownBy(driver::run).isInstanceOf(ArrayIndexOutOfBoundsException.class);
  }

  @Test
  void failsAComparatorThatCannotCompareBytes() {
    driver
        .withInput(line("b a b"))
        .withKeyOrderComparator(
            new Text.Comparator() {
              @Override
              public int compare(byte[] b1, int s1, int l1, byte[] b2, int s2, int l2) {
                throw new UnsupportedOperationException();
              }
            });

    assertThatThrownBy(driver::run)
        .hasMessageContaining("cannot compare bytes")
        .hasCauseInstanceOf(UnsupportedOperationException.class);
  }

  @Test
  void refusesAPartitionOutOfRange() {
    driver
        .withInput(line("a"))
        .withPartitioner(
            new InitialPartitioner() {
              @Override
              public int getPartition(Text key, IntWritable value, int reducers) {
                return -1;
              }
            },
            2);

    assertThatThrownBy(driver::run)
        .hasMessageContaining("returned -1, but the reducers are numbered 0 to 1");
  }

  @Test
  void refusesWhatHadoopsShuffleRefuses() {
    assertThatThrownBy(
            identity().withInput(text("a"), text("1")).withInput(text("b"), new IntWritable(2))
                ::run)
        .hasMessageStartingWith(
            "Type mismatch in value: '2' is a org.apache.hadoop.io.IntWritable");
    assertThatThrownBy(identity().withInput(text("a"), null)::run)
        .hasMessageContaining("NullWritable.get()");
    assertThatThrownBy(identity().withInput("a", text("1"))::run)
        .hasMessageContaining("no serialization for java.lang.String");
  }

  @Test
  void joinsSeveralInputs() throws IOException {
    var words = new Jobs.WordCountMapper();
    var inverse = new InverseMapper<IntWritable, Text>();
    var join =
        MultipleInputsMapReduceDriver.newMultipleInputMapReduceDriver(new Jobs.WordCountReducer())
            .withMapper(words)
            .withMapper(inverse)
            .withInput(words, line("cat dog"))
            .withInput(inverse, new IntWritable(5), text("cat"));

    assertThat(join.run()).containsExactly(count("cat", 6), count("dog", 1));
    assertThatThrownBy(() -> join.withInput(new Jobs.WordCountMapper(), line("x")))
        .hasMessageEndingWith("call withMapper(mapper) first");
  }

  @Test
  void feedsEachJobOfAPipelineToTheNext() throws IOException {
    var pipeline =
        PipelineMapReduceDriver.<LongWritable, Text, IntWritable, Text>newPipelineMapReduceDriver()
            .withMapReduce(new Jobs.WordCountMapper(), new Jobs.WordCountReducer())
            .withMapReduce(new InverseMapper<>(), new Reducer<>())
            .withInput(line("cat dog cat"));

    assertThat(pipeline.run()).hasToString("[(1, dog), (2, cat)]");
  }

  private static MapReduceDriver<Object, Object, Object, Object, Object, Object> identity() {
    return MapReduceDriver.newMapReduceDriver(new Mapper<>(), new Reducer<>());
  }
}
