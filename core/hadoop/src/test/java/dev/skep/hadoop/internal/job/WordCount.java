package dev.skep.hadoop.internal.job;

import static dev.skep.hadoop.internal.TestSandbox.path;

import dev.skep.hadoop.internal.TestSandbox;
import java.io.IOException;
import java.util.StringTokenizer;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;

/** Counts the words in a sandbox's folder {@code in}, into its folder {@code out}. */
class WordCount extends Mapper<LongWritable, Text, Text, LongWritable> {
  static Job job(TestSandbox sandbox, Class<? extends WordCount> mapper) throws IOException {
    Job job = Job.getInstance(sandbox.conf());
    job.setMapperClass(mapper);
    job.setReducerClass(LongSumReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(LongWritable.class);
    FileInputFormat.addInputPath(job, path(sandbox.folder().resolve("in")));
    FileOutputFormat.setOutputPath(job, path(sandbox.folder().resolve("out")));
    return job;
  }

  @Override
  protected void map(LongWritable offset, Text line, Context context)
      throws IOException, InterruptedException {
    for (var words = new StringTokenizer(line.toString()); words.hasMoreTokens(); ) {
      context.write(new Text(words.nextToken()), new LongWritable(1));
    }
  }
}
