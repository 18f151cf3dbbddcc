package dev.skep.mapreduce.mapred;

import dev.skep.mapreduce.driver.ShufflingDriver;
import dev.skep.mapreduce.internal.HadoopApi;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapred.Mapper;
import org.apache.hadoop.mapred.Reducer;

/** Tests a whole job of {@code org.apache.hadoop.mapred}: mapper, shuffle and reducer. */
public final class MapReduceDriver<K1, V1, K2, V2, K3, V3>
    extends ShufflingDriver<
        K1,
        V1,
        K3,
        V3,
        Reducer<K2, V2, K3, V3>,
        Reducer<K2, V2, K2, V2>,
        MapReduceDriver<K1, V1, K2, V2, K3, V3>> {

  public MapReduceDriver() {
    super(HadoopApi.mapred());
  }

  public MapReduceDriver(Mapper<K1, V1, K2, V2> mapper, Reducer<K2, V2, K3, V3> reducer) {
    this();
    withMapper(mapper).withReducer(reducer);
  }

  public MapReduceDriver(
      Mapper<K1, V1, K2, V2> mapper,
      Reducer<K2, V2, K3, V3> reducer,
      Reducer<K2, V2, K2, V2> combiner) {
    this(mapper, reducer);
    setCombiner(combiner);
  }

  public static <K1, V1, K2, V2, K3, V3>
      MapReduceDriver<K1, V1, K2, V2, K3, V3> newMapReduceDriver() {
    return new MapReduceDriver<>();
  }

  public static <K1, V1, K2, V2, K3, V3> MapReduceDriver<K1, V1, K2, V2, K3, V3> newMapReduceDriver(
      Mapper<K1, V1, K2, V2> mapper, Reducer<K2, V2, K3, V3> reducer) {
    return new MapReduceDriver<>(mapper, reducer);
  }

  public static <K1, V1, K2, V2, K3, V3> MapReduceDriver<K1, V1, K2, V2, K3, V3> newMapReduceDriver(
      Mapper<K1, V1, K2, V2> mapper,
      Reducer<K2, V2, K3, V3> reducer,
      Reducer<K2, V2, K2, V2> combiner) {
    return new MapReduceDriver<>(mapper, reducer, combiner);
  }

  public MapReduceDriver<K1, V1, K2, V2, K3, V3> withMapper(Mapper<K1, V1, K2, V2> mapper) {
    setMapper(mapper);
    return this;
  }

  public void setMapper(Mapper<K1, V1, K2, V2> mapper) {
    split().setMapper(mapper);
  }

  @SuppressWarnings("unchecked")
  public Mapper<K1, V1, K2, V2> getMapper() {
    return (Mapper<K1, V1, K2, V2>) split().mapper();
  }

  @Override
  public Counters getCounters() {
    return (Counters) super.getCounters();
  }
}
