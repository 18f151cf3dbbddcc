package dev.skep.mapreduce.mapred;

import dev.skep.mapreduce.driver.AbstractMultipleInputsDriver;
import dev.skep.mapreduce.internal.HadoopApi;
import dev.skep.mapreduce.types.Pair;
import java.util.List;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapred.Mapper;
import org.apache.hadoop.mapred.Partitioner;
import org.apache.hadoop.mapred.Reducer;

/** Tests a job of {@code org.apache.hadoop.mapred} in which several mappers feed one reducer. */
public final class MultipleInputsMapReduceDriver<K2, V2, K3, V3>
    extends AbstractMultipleInputsDriver<
        K2,
        K3,
        V3,
        Mapper<?, ?, K2, V2>,
        Reducer<K2, V2, K3, V3>,
        Reducer<K2, V2, K2, V2>,
        Partitioner<K2, V2>,
        Counters,
        MultipleInputsMapReduceDriver<K2, V2, K3, V3>> {

  public MultipleInputsMapReduceDriver() {
    super(HadoopApi.mapred());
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

  /** Adds a pair to the input of a mapper that was added before. */
  public <K1, V1> MultipleInputsMapReduceDriver<K2, V2, K3, V3> withInput(
      Mapper<K1, V1, K2, V2> mapper, K1 key, V1 value) {
    return withInput(mapper, new Pair<>(key, value));
  }

  public <K1, V1> MultipleInputsMapReduceDriver<K2, V2, K3, V3> withInput(
      Mapper<K1, V1, K2, V2> mapper, Pair<K1, V1> input) {
    return withAll(mapper, List.of(input));
  }

  public <K1, V1> MultipleInputsMapReduceDriver<K2, V2, K3, V3> withAll(
      Mapper<K1, V1, K2, V2> mapper, List<Pair<K1, V1>> inputs) {
    return withInputsOf(mapper, inputs);
  }

  public <K1, V1> void addInput(Mapper<K1, V1, K2, V2> mapper, K1 key, V1 value) {
    withInput(mapper, key, value);
  }

  public <K1, V1> void addInput(Mapper<K1, V1, K2, V2> mapper, Pair<K1, V1> input) {
    withInput(mapper, input);
  }

  public <K1, V1> void addAll(Mapper<K1, V1, K2, V2> mapper, List<Pair<K1, V1>> inputs) {
    withAll(mapper, inputs);
  }
}
