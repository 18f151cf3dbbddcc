package example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.skep.mapreduce.HadoopApprovals;
import dev.skep.mapreduce.MapDriver;
import dev.skep.mapreduce.MapReduceDriver;
import dev.skep.mapreduce.ReduceDriver;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.lib.partition.HashPartitioner;
import org.junit.jupiter.api.Test;

class WordCountTest {
  @Test
  void countsWords() throws IOException {
    MapReduceDriver.newMapReduceDriver(new WordCountMapper(), new WordCountReducer())
        .withInput(new LongWritable(0), new Text("cat cat dog"))
        .withOutput(new Text("cat"), new IntWritable(2))
        .withOutput(new Text("dog"), new IntWritable(1))
        .runTest();
  }

  @Test
  void skipsStopWords() throws IOException {
    MapDriver.newMapDriver(new WordCountMapper())
        .withCacheFile("stop-words.txt")
        .withInput(new LongWritable(0), new Text("the cat"))
        .withOutput(new Text("cat"), new IntWritable(1))
        .withCounter(WordCountMapper.Words.SKIPPED, 1)
        .runTest();
  }

  @Test
  void addsUpCounts() throws IOException {
    ReduceDriver.newReduceDriver(new WordCountReducer())
        .withInput(new Text("cat"), List.of(new IntWritable(1), new IntWritable(2)))
        .withOutput(new Text("cat"), new IntWritable(3))
        .runTest();
  }

  @Test
  void dividesWordsAmongReducers() throws IOException {
    var parts =
        MapReduceDriver.newMapReduceDriver(new WordCountMapper(), new WordCountReducer())
            .withPartitioner(new HashPartitioner<>(), 2)
            .withInput(new LongWritable(0), new Text("ant cat ant"))
            .runPartitioned();

    assertEquals("[[(ant, 2)], [(cat, 1)]]", parts.toString());
  }

  @Test
  void mayUseTheReducerAsACombiner() throws IOException {
    MapReduceDriver.newMapReduceDriver(new WordCountMapper(), new WordCountReducer())
        .withCombiner(new WordCountReducer())
        .withCombinerCheck()
        .withInput(new LongWritable(0), new Text("cat cat cat"))
        .withOutput(new Text("cat"), new IntWritable(3))
        .runTest();
  }

  @Test
  void flow() throws IOException {
    HadoopApprovals.verifyMapReduce(
        new WordCountMapper(), new WordCountReducer(), 0, "cat cat dog");
  }
}
