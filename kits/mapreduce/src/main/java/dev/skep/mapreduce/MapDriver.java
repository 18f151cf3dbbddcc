package dev.skep.mapreduce;

import dev.skep.mapreduce.driver.AbstractMapDriver;
import dev.skep.mapreduce.internal.HadoopApi;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Mapper;

/**
 * Tests a mapper of {@code org.apache.hadoop.mapreduce}.
 *
 * <pre>{@code
 * MapDriver.newMapDriver(new WordCountMapper())
 *     .withInput(new LongWritable(0), new Text("cat"))
 *     .withOutput(new Text("cat"), new IntWritable(1))
 *     .runTest();
 * }</pre>
 */
public final class MapDriver<K1, V1, K2, V2>
    extends AbstractMapDriver<K1, V1, K2, V2, Mapper<K1, V1, K2, V2>, MapDriver<K1, V1, K2, V2>> {

  public MapDriver() {
    super(HadoopApi.mapreduce());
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
