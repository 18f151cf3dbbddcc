package dev.skep.mapreduce.driver;

import dev.skep.mapreduce.internal.HadoopApi;
import dev.skep.mapreduce.internal.Split;
import dev.skep.mapreduce.types.Pair;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;

/**
 * Tests a job with several mappers, of type {@code M}, each with an input of its own. Methods that
 * name no mapper refer to the one added last.
 */
public abstract class AbstractMultipleInputsDriver<
        K3, V3, M, R, C, T extends AbstractMultipleInputsDriver<K3, V3, M, R, C, T>>
    extends ShufflingDriver<Object, Object, K3, V3, R, C, T> {
  private final List<Split> splits = new ArrayList<>();

  protected AbstractMultipleInputsDriver(HadoopApi api) {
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

  /** Adds a pair to the input of a mapper that was added before. */
  public T withInput(M mapper, Object key, Object value) {
    return withInput(mapper, new Pair<>(key, value));
  }

  public T withInput(M mapper, Pair<?, ?> input) {
    return withAll(mapper, List.of(input));
  }

  public T withAll(M mapper, List<? extends Pair<?, ?>> inputs) {
    List<Pair<Object, Object>> pairs = splitOf(mapper).pairs();
    inputs.forEach(input -> pairs.add(setup.input(input.getFirst(), input.getSecond())));
    return self();
  }

  public void addInput(M mapper, Object key, Object value) {
    withInput(mapper, key, value);
  }

  public void addInput(M mapper, Pair<?, ?> input) {
    withInput(mapper, input);
  }

  public void addAll(M mapper, List<? extends Pair<?, ?>> inputs) {
    withAll(mapper, inputs);
  }

  @Override
  List<Split> splits() {
    split.mapper(); // This fails if no mapper was added.
    for (Split each : splits) {
      if (each.pairs().isEmpty()) {
        throw new IllegalStateException(
            "The mapper %s has nothing to read: call withInput(mapper, key, value)"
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
