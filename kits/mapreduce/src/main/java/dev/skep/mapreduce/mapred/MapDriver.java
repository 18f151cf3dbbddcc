package dev.skep.mapreduce.mapred;

import dev.skep.mapreduce.driver.AbstractMapDriver;
import dev.skep.mapreduce.internal.HadoopApi;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapred.Mapper;

/** Tests a mapper of {@code org.apache.hadoop.mapred}. */
public final class MapDriver<K1, V1, K2, V2>
    extends AbstractMapDriver<K1, V1, K2, V2, Mapper<K1, V1, K2, V2>, MapDriver<K1, V1, K2, V2>> {

  public MapDriver() {
    super(HadoopApi.mapred());
  }

  public MapDriver(Mapper<K1, V1, K2, V2> mapper) {
    this();
    setMapper(mapper);
  }

  public static <K1, V1, K2, V2> MapDriver<K1, V1, K2, V2> newMapDriver() {
    return new MapDriver<>();
  }

  public static <K1, V1, K2, V2> MapDriver<K1, V1, K2, V2> newMapDriver(
      Mapper<K1, V1, K2, V2> mapper) {
    return new MapDriver<>(mapper);
  }

  @Override
  public Counters getCounters() {
    return (Counters) super.getCounters();
  }
}
