package dev.skep.mapreduce.driver;

import dev.skep.mapreduce.internal.HadoopApi;
import dev.skep.mapreduce.internal.Split;
import java.util.List;
import org.apache.hadoop.mapreduce.counters.AbstractCounters;

/** Tests a job with one mapper, of type {@code M}. */
public abstract class AbstractMapReduceDriver<
        K1,
        V1,
        K2,
        K3,
        V3,
        M,
        R,
        B,
        P,
        C extends AbstractCounters<?, ?>,
        T extends AbstractMapReduceDriver<K1, V1, K2, K3, V3, M, R, B, P, C, T>>
    extends ShufflingDriver<K1, V1, K2, K3, V3, R, B, P, C, T> {

  protected AbstractMapReduceDriver(HadoopApi<C> api) {
    super(api);
  }

  public T withMapper(M mapper) {
    split.setMapper(mapper);
    return self();
  }

  public void setMapper(M mapper) {
    withMapper(mapper);
  }

  @SuppressWarnings("unchecked")
  public M getMapper() {
    return (M) split.mapper();
  }

  @Override
  List<Split> splits() {
    return List.of(split.requireInput());
  }
}
