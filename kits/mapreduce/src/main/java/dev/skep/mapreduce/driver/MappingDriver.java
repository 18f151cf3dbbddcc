package dev.skep.mapreduce.driver;

import dev.skep.mapreduce.internal.HadoopApi;
import dev.skep.mapreduce.internal.Split;
import dev.skep.mapreduce.types.Pair;
import java.util.List;
import org.apache.hadoop.fs.Path;

/** A driver whose input goes to a mapper, as pairs of {@code K1} and {@code V1}. */
public abstract class MappingDriver<K1, V1, K, V, T extends MappingDriver<K1, V1, K, V, T>>
    extends TestDriver<K, V, T> {
  /** The map task that the methods of this class describe. */
  Split split = new Split();

  MappingDriver(HadoopApi api) {
    super(api);
  }

  protected final Split split() {
    return split;
  }

  /** Adds a pair to the input. */
  public T withInput(K1 key, V1 value) {
    split.pairs().add(setup.input(key, value));
    return self();
  }

  public T withInput(Pair<K1, V1> input) {
    return withInput(input.getFirst(), input.getSecond());
  }

  public T withAll(List<Pair<K1, V1>> inputs) {
    inputs.forEach(this::withInput);
    return self();
  }

  public void addInput(K1 key, V1 value) {
    withInput(key, value);
  }

  public void addInput(Pair<K1, V1> input) {
    withInput(input);
  }

  public void addAll(List<Pair<K1, V1>> inputs) {
    withAll(inputs);
  }

  public void clearInput() {
    split.pairs().clear();
  }

  /** Returns the file that the mapper is told it reads: {@code somefile} unless set. */
  public Path getMapInputPath() {
    return split.path();
  }

  /** Names the file in the mapper's input split and in {@code mapreduce.map.input.file}. */
  public T withMapInputPath(Path path) {
    split.setPath(path);
    return self();
  }

  public void setMapInputPath(Path path) {
    withMapInputPath(path);
  }
}
