package dev.skep.mapreduce;

import dev.skep.mapreduce.driver.AbstractPipelineDriver;
import dev.skep.mapreduce.internal.HadoopApi;
import dev.skep.mapreduce.types.Pair;
import java.util.List;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;

/**
 * Tests a chain of jobs of {@code org.apache.hadoop.mapreduce}. They share settings and counters.
 */
@SuppressWarnings("rawtypes") // the types change from job to job
public final class PipelineMapReduceDriver<K1, V1, K2, V2>
    extends AbstractPipelineDriver<
        K1, V1, K2, V2, Mapper, Reducer, PipelineMapReduceDriver<K1, V1, K2, V2>> {

  public PipelineMapReduceDriver() {
    this(List.of());
  }

  public PipelineMapReduceDriver(List<Pair<Mapper, Reducer>> pipeline) {
    super(HadoopApi.mapreduce(), pipeline);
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
