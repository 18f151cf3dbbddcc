package dev.skep.hadoop.internal.job;

import static dev.skep.hadoop.internal.TestSandbox.path;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.hadoop.internal.TestSandbox;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RunningJob;
import org.apache.hadoop.mapred.lib.TokenCountMapper;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Hadoop's own local runner is the reference. */
class SameAsStockTest {
  private record Shape(
      boolean newApi, int files, int words, int reducers, boolean combine, boolean compress) {}

  @ParameterizedTest
  @CsvSource({
    "true,  1,     10, 1, false, false",
    "true,  2,    500, 3, true,  true",
    "true,  2,     10, 0, false, false",
    "true,  0,      0, 2, false, false",
    "false, 2,    500, 2, true,  false",
    "false, 1,     10, 0, false, false",
    "false, 1, 100000, 1, false, true"
  })
  void filesAndCountersAreEqual(
      boolean newApi, int files, int words, int reducers, boolean combine, boolean compress)
      throws Exception {
    Shape shape = new Shape(newApi, files, words, reducers, combine, compress);

    Map<String, String> ours = run(shape, false);

    assertThat(ours).containsKey("_SUCCESS").isEqualTo(run(shape, true));
  }

  private static Map<String, String> run(Shape shape, boolean stock) throws Exception {
    try (TestSandbox sandbox = TestSandbox.open(stock)) {
      var in = path(sandbox.folder().resolve("in"));
      var out = path(sandbox.folder().resolve("out"));
      sandbox.fs(in).mkdirs(in);
      Random random = new Random(7);
      for (int i = 0; i < shape.files(); i++) {
        // Maps are numbered by the size of their split.
        sandbox.write(
            in + "/" + i,
            random
                .ints(shape.words() * (i + 1L), 0, 200)
                .mapToObj(word -> "w" + word + (word % 5 == 0 ? "\n" : " "))
                .collect(Collectors.joining()));
      }
      sandbox.conf().setInt(MRJobConfig.NUM_REDUCES, shape.reducers());
      sandbox.conf().setInt(MRJobConfig.IO_SORT_MB, 1);
      sandbox.conf().setBoolean(MRJobConfig.MAP_OUTPUT_COMPRESS, shape.compress());

      Counters counters = shape.newApi() ? runNew(sandbox, shape) : runOld(sandbox, shape);

      Map<String, String> result = new TreeMap<>();
      for (FileStatus file : sandbox.fs(out).listStatus(out)) {
        result.put(file.getPath().getName(), sandbox.read(file.getPath()));
      }
      for (TaskCounter counter :
          List.of(
              TaskCounter.MAP_INPUT_RECORDS,
              TaskCounter.MAP_OUTPUT_RECORDS,
              TaskCounter.COMBINE_INPUT_RECORDS,
              TaskCounter.COMBINE_OUTPUT_RECORDS,
              TaskCounter.SHUFFLED_MAPS,
              TaskCounter.REDUCE_SHUFFLE_BYTES,
              TaskCounter.REDUCE_INPUT_GROUPS,
              TaskCounter.REDUCE_INPUT_RECORDS,
              TaskCounter.REDUCE_OUTPUT_RECORDS)) {
        result.put(counter.name(), Long.toString(counters.findCounter(counter).getValue()));
      }
      return result;
    }
  }

  private static Counters runNew(TestSandbox sandbox, Shape shape) throws Exception {
    Job job = WordCount.job(sandbox, WordCount.class);
    if (shape.combine()) {
      job.setCombinerClass(LongSumReducer.class);
    }
    assertThat(job.waitForCompletion(true)).as(job.getStatus().getFailureInfo()).isTrue();
    return job.getCounters();
  }

  private static Counters runOld(TestSandbox sandbox, Shape shape) throws Exception {
    JobConf job = new JobConf(sandbox.conf());
    job.setMapperClass(TokenCountMapper.class);
    job.setReducerClass(org.apache.hadoop.mapred.lib.LongSumReducer.class);
    if (shape.combine()) {
      job.setCombinerClass(org.apache.hadoop.mapred.lib.LongSumReducer.class);
    }
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(LongWritable.class);
    FileInputFormat.addInputPath(job, path(sandbox.folder().resolve("in")));
    FileOutputFormat.setOutputPath(job, path(sandbox.folder().resolve("out")));
    RunningJob running = JobClient.runJob(job);
    return new Counters(running.getCounters());
  }
}
