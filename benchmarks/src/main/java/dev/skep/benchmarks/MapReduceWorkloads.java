package dev.skep.benchmarks;

import dev.skep.mapreduce.MapDriver;
import dev.skep.mapreduce.MapReduceDriver;
import dev.skep.mapreduce.ReduceDriver;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.junit.Test;

/** Driver tests, in the API that Skep and MRUnit share. Each run has its own words. */
public final class MapReduceWorkloads {
  private static final AtomicInteger RUNS = new AtomicInteger();

  private MapReduceWorkloads() {}

  /** A mapper alone. */
  public static class Mapping {
    @Test
    public void run() throws IOException {
      String word = "word" + RUNS.incrementAndGet();
      MapDriver.newMapDriver(new Words())
          .withInput(new LongWritable(0), new Text(word + " zebra"))
          .withOutput(new Text(word), new IntWritable(1))
          .withOutput(new Text("zebra"), new IntWritable(1))
          .runTest();
    }
  }

  /** A reducer alone. */
  public static class Reducing {
    @Test
    public void run() throws IOException {
      String word = "word" + RUNS.incrementAndGet();
      ReduceDriver.newReduceDriver(new Sum())
          .withInput(new Text(word), List.of(new IntWritable(1), new IntWritable(2)))
          .withOutput(new Text(word), new IntWritable(3))
          .runTest();
    }
  }

  /** Mapper, combiner, reducer and a counter. */
  public static class WholeJob {
    @Test
    public void run() throws IOException {
      String word = "word" + RUNS.incrementAndGet();
      MapReduceDriver.newMapReduceDriver(new Words(), new Sum(), new Sum())
          .withInput(new LongWritable(0), new Text(word + " zebra " + word))
          .withInput(new LongWritable(1), new Text("zebra " + word))
          .withOutput(new Text(word), new IntWritable(3))
          .withOutput(new Text("zebra"), new IntWritable(2))
          .withCounter("words", "seen", 5)
          .runTest();
    }
  }

  public static final class Words extends Mapper<LongWritable, Text, Text, IntWritable> {
    @Override
    protected void map(
        LongWritable offset,
        Text line,
        Mapper<LongWritable, Text, Text, IntWritable>.Context context)
        throws IOException, InterruptedException {
      for (String word : line.toString().split(" ", -1)) {
        context.write(new Text(word), new IntWritable(1));
        context.getCounter("words", "seen").increment(1);
      }
    }
  }

  public static final class Sum extends Reducer<Text, IntWritable, Text, IntWritable> {
    @Override
    protected void reduce(
        Text word,
        Iterable<IntWritable> counts,
        Reducer<Text, IntWritable, Text, IntWritable>.Context context)
        throws IOException, InterruptedException {
      int sum = 0;
      for (IntWritable count : counts) {
        sum += count.get();
      }
      context.write(word, new IntWritable(sum));
    }
  }
}
