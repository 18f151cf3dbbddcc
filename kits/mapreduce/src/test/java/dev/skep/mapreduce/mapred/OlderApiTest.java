package dev.skep.mapreduce.mapred;

import static dev.skep.mapreduce.Jobs.count;
import static dev.skep.mapreduce.Jobs.line;
import static dev.skep.mapreduce.Jobs.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.mapreduce.Jobs;
import dev.skep.mapreduce.types.Pair;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.KeyValueTextInputFormat;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.Mapper;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reducer;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.TextOutputFormat;
import org.apache.hadoop.mapred.lib.HashPartitioner;
import org.apache.hadoop.mapred.lib.IdentityMapper;
import org.apache.hadoop.mapred.lib.IdentityReducer;
import org.apache.hadoop.mapred.lib.InverseMapper;
import org.apache.hadoop.mapred.lib.LongSumReducer;
import org.apache.hadoop.mapred.lib.MultipleOutputs;
import org.apache.hadoop.mapred.lib.TokenCountMapper;
import org.junit.jupiter.api.Test;

class OlderApiTest {
  private final MapReduceDriver<LongWritable, Text, Text, LongWritable, Text, LongWritable> words =
      MapReduceDriver.newMapReduceDriver(
          new TokenCountMapper<LongWritable>(), new LongSumReducer<>());

  static class Auditor extends MapReduceBase implements Mapper<Text, Text, Text, Text> {
    private MultipleOutputs outputs;
    private String file;
    boolean closed;

    @Override
    public void configure(JobConf conf) {
      outputs = new MultipleOutputs(conf);
      file = conf.get("map.input.file");
    }

    @Override
    @SuppressWarnings("unchecked")
    public void map(Text key, Text value, OutputCollector<Text, Text> out, Reporter reporter)
        throws IOException {
      outputs.getCollector("audit", reporter).collect(key, text(file));
      outputs.getCollector("day", "monday", reporter).collect(key, value);
      reporter.incrCounter("audit", "lines", 1);
    }

    @Override
    public void close() throws IOException {
      outputs.close();
      closed = true;
    }
  }

  static class Hoarder extends MapReduceBase implements Reducer<Text, Text, Text, Text> {
    @Override
    public void reduce(
        Text key, Iterator<Text> values, OutputCollector<Text, Text> out, Reporter reporter)
        throws IOException {
      List<Text> kept = new ArrayList<>();
      values.forEachRemaining(kept::add);
      out.collect(key, text(kept.toString()));
    }
  }

  @Test
  void runsAMapperFromConfigureToClose() throws IOException {
    var mapper = new Auditor();
    MapDriver.newMapDriver(mapper)
        .withMapInputPath(new Path("a.log"))
        .withInput(text("k"), text("v"))
        .withMultiOutput("audit", text("k"), text("a.log"))
        .withMultiOutput("day_monday", text("k"), text("v"))
        .withCounter("audit", "lines", 1)
        .withStrictCounterChecking()
        .runTest();

    assertThat(mapper.closed).isTrue();
  }

  @Test
  void refillsOneValueForEachCallOfTheReducer() throws IOException {
    var driver =
        ReduceDriver.newReduceDriver(new Hoarder())
            .withInput(text("k"), List.of(text("a"), text("b")))
            .withInput(text("k"), List.of(text("c")));

    assertThat(driver.run()).hasToString("[(k, [b, b]), (k, [c])]");
  }

  @Test
  void keepsTheFirstKeyOfAGroup() throws IOException {
    assertThat(
            words.withKeyGroupingComparator(new Jobs.ByInitial()).withInput(line("a2 b1 a1")).run())
        .hasToString("[(a1, 2), (b1, 1)]");
  }

  @Test
  void partitionsAndCombines() throws IOException {
    words
        .withPartitioner(new HashPartitioner<>(), 2)
        .withCombiner(new LongSumReducer<>())
        .withCombinerCheck()
        .withInput(line("a b c a"));

    assertThat(words.runPartitioned()).hasToString("[[(a, 2), (c, 1)], [(b, 1)]]");
  }

  @Test
  void readsTheOutputBackFromFiles() throws IOException {
    words
        .withOutputFormat(TextOutputFormat.class, KeyValueTextInputFormat.class)
        .withInput(line("a a"));

    assertThat(words.run())
        .map(Object.class::cast)
        .containsExactly(new Pair<>(text("a"), text("2")));
  }

  @Test
  void joinsSeveralInputs() throws IOException {
    var plain = new IdentityMapper<Text, Text>();
    var inverse = new InverseMapper<Text, Text>();
    var join =
        MultipleInputsMapReduceDriver.newMultipleInputMapReduceDriver(
                new IdentityReducer<Text, Text>())
            .withMapper(plain)
            .withInput(text("b"), text("1"))
            .withMapper(inverse)
            .withInput(inverse, text("2"), text("a"));

    assertThat(join.run()).hasToString("[(a, 2), (b, 1)]");
  }

  @Test
  void feedsEachJobOfAPipelineToTheNext() throws IOException {
    var pipeline =
        PipelineMapReduceDriver.<LongWritable, Text, LongWritable, Text>newPipelineMapReduceDriver()
            .withMapReduce(new TokenCountMapper<>(), new LongSumReducer<>())
            .withMapReduce(new InverseMapper<>(), new IdentityReducer<>())
            .withInput(line("cat dog cat"));

    assertThat(pipeline.run()).hasToString("[(1, dog), (2, cat)]");
  }

  @Test
  void shufflesPairsForAReduceDriver() {
    var shuffler = new MapOutputShuffler<Text, IntWritable>(null, null, null);

    assertThat(shuffler.shuffle(List.of(count("b", 1), count("a", 2), count("b", 3))))
        .hasToString("[(a, [2]), (b, [1, 3])]");
  }
}
