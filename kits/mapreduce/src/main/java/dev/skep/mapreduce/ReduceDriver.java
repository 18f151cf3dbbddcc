package dev.skep.mapreduce;

import dev.skep.mapreduce.driver.AbstractReduceDriver;
import dev.skep.mapreduce.internal.HadoopApi;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Reducer;

/** Tests a reducer of {@code org.apache.hadoop.mapreduce}. Each input is one call to it. */
public final class ReduceDriver<K1, V1, K2, V2>
    extends AbstractReduceDriver<
        K1, V1, K2, V2, Reducer<K1, V1, K2, V2>, ReduceDriver<K1, V1, K2, V2>> {

  public ReduceDriver() {
    super(HadoopApi.mapreduce());
  }

  public ReduceDriver(Reducer<K1, V1, K2, V2> reducer) {
    this();
    setReducer(reducer);
  }

  public static <K1, V1, K2, V2> ReduceDriver<K1, V1, K2, V2> newReduceDriver() {
    return new ReduceDriver<>();
  }

  public static <K1, V1, K2, V2> ReduceDriver<K1, V1, K2, V2> newReduceDriver(
      Reducer<K1, V1, K2, V2> reducer) {
    return new ReduceDriver<>(reducer);
  }

  @Override
  public Counters getCounters() {
    return (Counters) super.getCounters();
  }
}
