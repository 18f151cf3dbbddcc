package dev.skep.mapreduce;

import dev.skep.mapreduce.types.Pair;
import java.io.IOException;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;

/** Small jobs, and shorthand for their pairs. */
public final class Jobs {
  private Jobs() {}

  public static Text text(String text) {
    return new Text(text);
  }

  public static Pair<LongWritable, Text> line(String line) {
    return new Pair<>(new LongWritable(0), text(line));
  }

  public static Pair<Text, IntWritable> count(String word, int count) {
    return new Pair<>(text(word), new IntWritable(count));
  }

  static class WordCountMapper extends Mapper<LongWritable, Text, Text, IntWritable> {
    private final Text word = new Text();

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      for (String each : line.toString().split(" ", -1)) {
        word.set(each);
        context.write(word, new IntWritable(1));
        context.getCounter("words", "seen").increment(1);
      }
    }
  }

  static class WordCountReducer extends IntSumReducer<Text> {}

  /** Groups keys by their first letter. */
  public static class ByInitial extends WritableComparator {
    public ByInitial() {
      super(Text.class, true);
    }

    @Override
    public int compare(WritableComparable left, WritableComparable right) {
      return Integer.compare(((Text) left).charAt(0), ((Text) right).charAt(0));
    }
  }
}
