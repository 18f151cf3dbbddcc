package dev.skep.mapreduce.driver;

import dev.skep.mapreduce.internal.HadoopApi;
import dev.skep.mapreduce.internal.Split;
import dev.skep.mapreduce.types.Pair;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.counters.AbstractCounters;

/**
 * Tests a job with several mappers, of type {@code M}, each with an input of its own. Methods that
 * name no mapper refer to the one added last.
 */
public abstract class AbstractMultipleInputsDriver<
        K2,
        K3,
        V3,
        M,
        R,
        B,
        P,
        C extends AbstractCounters<?, ?>,
        T extends AbstractMultipleInputsDriver<K2, K3, V3, M, R, B, P, C, T>>
    extends ShufflingDriver<Object, Object, K2, K3, V3, R, B, P, C, T> {
  private final List<Split> splits = new ArrayList<>();

  protected AbstractMultipleInputsDriver(HadoopApi<C> api) {
    super(api);
  }

  /** Adds a mapper. Mappers run in the order in which they were added. */
  public T withMapper(M mapper) {
    if (!splits.isEmpty()) {
      split = new Split();
    }
    split.setMapper(mapper);
    splits.add(split);
    return self();
  }

  public void addMapper(M mapper) {
    withMapper(mapper);
  }

  public Path getMapInputPath(M mapper) {
    return splitOf(mapper).path();
  }

  /** Names the file that one of the mappers is told it reads. */
  public T withMapInputPath(M mapper, Path path) {
    splitOf(mapper).setPath(path);
    return self();
  }

  public void setMapInputPath(M mapper, Path path) {
    withMapInputPath(mapper, path);
  }

  /** Adds to a mapper's input. Subclasses offer it with the types of that mapper. */
  protected final T withInputsOf(M mapper, List<? extends Pair<?, ?>> inputs) {
    List<Pair<Object, Object>> pairs = splitOf(mapper).pairs();
    inputs.forEach(input -> pairs.add(setup.input(input.getFirst(), input.getSecond())));
    return self();
  }

  @Override
  List<Split> splits() {
    if (splits.isEmpty()) {
      throw new IllegalStateException("No mappers were provided: call withMapper(mapper)");
    }
    for (Split each : splits) {
      if (each.pairs().isEmpty()) {
        throw new IllegalStateException(
            "No input was provided for mapper %s: call withInput(mapper, key, value)"
                .formatted(each.mapper()));
      }
    }
    return splits;
  }

  private Split splitOf(M mapper) {
    return splits.stream()
        .filter(each -> each.mapper() == mapper)
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "%s is not a mapper of this driver: call withMapper(mapper) first"
                        .formatted(mapper)));
  }
}
