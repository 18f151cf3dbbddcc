package dev.skep.mapreduce.mapred;

import dev.skep.mapreduce.driver.AbstractPipelineDriver;
import dev.skep.mapreduce.internal.HadoopApi;
import dev.skep.mapreduce.types.Pair;
import java.util.List;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapred.Mapper;
import org.apache.hadoop.mapred.Reducer;

/** Tests a chain of jobs of {@code org.apache.hadoop.mapred}. They share settings and counters. */
@SuppressWarnings("rawtypes") // the types change from job to job
public final class PipelineMapReduceDriver<K1, V1, K2, V2>
    extends AbstractPipelineDriver<
        K1, V1, K2, V2, Mapper, Reducer, PipelineMapReduceDriver<K1, V1, K2, V2>> {

  public PipelineMapReduceDriver() {
    this(List.of());
  }

  public PipelineMapReduceDriver(List<Pair<Mapper, Reducer>> pipeline) {
    super(HadoopApi.mapred(), pipeline);
  }

  public static <K1, V1, K2, V2>
      PipelineMapReduceDriver<K1, V1, K2, V2> newPipelineMapReduceDriver() {
    return new PipelineMapReduceDriver<>();
  }

  public static <K1, V1, K2, V2> PipelineMapReduceDriver<K1, V1, K2, V2> newPipelineMapReduceDriver(
      List<Pair<Mapper, Reducer>> pipeline) {
    return new PipelineMapReduceDriver<>(pipeline);
  }

  @Override
  public Counters getCounters() {
    return (Counters) super.getCounters();
  }
}
