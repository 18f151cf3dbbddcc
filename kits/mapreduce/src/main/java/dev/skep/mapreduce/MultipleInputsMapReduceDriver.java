package dev.skep.mapreduce;

import dev.skep.mapreduce.driver.AbstractMultipleInputsDriver;
import dev.skep.mapreduce.internal.HadoopApi;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;

/** Tests a job of {@code org.apache.hadoop.mapreduce} in which several mappers feed one reducer. */
public final class MultipleInputsMapReduceDriver<K2, V2, K3, V3>
    extends AbstractMultipleInputsDriver<
        K3,
        V3,
        Mapper<?, ?, K2, V2>,
        Reducer<K2, V2, K3, V3>,
        Reducer<K2, V2, K2, V2>,
        MultipleInputsMapReduceDriver<K2, V2, K3, V3>> {

  public MultipleInputsMapReduceDriver() {
    super(HadoopApi.mapreduce());
  }

  public MultipleInputsMapReduceDriver(Reducer<K2, V2, K3, V3> reducer) {
    this();
    setReducer(reducer);
  }

  public static <K2, V2, K3, V3>
      MultipleInputsMapReduceDriver<K2, V2, K3, V3> newMultipleInputMapReduceDriver() {
    return new MultipleInputsMapReduceDriver<>();
  }

  public static <K2, V2, K3, V3>
      MultipleInputsMapReduceDriver<K2, V2, K3, V3> newMultipleInputMapReduceDriver(
          Reducer<K2, V2, K3, V3> reducer) {
    return new MultipleInputsMapReduceDriver<>(reducer);
  }

  @Override
  public Counters getCounters() {
    return (Counters) super.getCounters();
  }
}
