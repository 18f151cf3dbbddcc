package dev.skep.mapreduce.driver;

import dev.skep.mapreduce.internal.DriverRun;
import dev.skep.mapreduce.internal.HadoopApi;
import dev.skep.mapreduce.internal.Shuffle;
import dev.skep.mapreduce.types.KeyValueReuseList;
import dev.skep.mapreduce.types.Pair;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tests a reducer of type {@code R}. Each input is one call to it, in the order given. */
public abstract class AbstractReduceDriver<
        K1, V1, K2, V2, R, T extends AbstractReduceDriver<K1, V1, K2, V2, R, T>>
    extends TestDriver<K2, V2, T> {
  private final List<List<Pair<Object, Object>>> groups = new ArrayList<>();
  private final List<V1> inputValues = new ArrayList<>();
  private @Nullable K1 inputKey;
  private @Nullable R reducer;

  protected AbstractReduceDriver(HadoopApi api) {
    super(api);
  }

  /** Sets the reducer under test. */
  public T withReducer(R reducer) {
    this.reducer = Objects.requireNonNull(reducer, "reducer");
    return self();
  }

  public void setReducer(R reducer) {
    withReducer(reducer);
  }

  public @Nullable R getReducer() {
    return reducer;
  }

  /**
   * Adds a key and its values to the input.
   *
   * @throws IllegalArgumentException if there are no values, which Hadoop never gives a reducer
   */
  public T withInput(K1 key, List<V1> values) {
    return withGroup(values.stream().map(value -> new Pair<>(key, value)).toList());
  }

  public T withInput(Pair<K1, List<V1>> input) {
    return withInput(input.getFirst(), input.getSecond());
  }

  /** Adds one call to the reducer, whose values each have a key of their own. */
  public T withInput(KeyValueReuseList<K1, V1> input) {
    return withGroup(input);
  }

  public T withAll(List<Pair<K1, List<V1>>> inputs) {
    inputs.forEach(this::withInput);
    return self();
  }

  public T withAllElements(List<KeyValueReuseList<K1, V1>> inputs) {
    inputs.forEach(this::withGroup);
    return self();
  }

  public void addInput(K1 key, List<V1> values) {
    withInput(key, values);
  }

  public void addInput(Pair<K1, List<V1>> input) {
    withInput(input);
  }

  public void addInput(KeyValueReuseList<K1, V1> input) {
    withInput(input);
  }

  public void addAll(List<Pair<K1, List<V1>>> inputs) {
    withAll(inputs);
  }

  public void addAllElements(List<KeyValueReuseList<K1, V1>> inputs) {
    withAllElements(inputs);
  }

  /** Replaces all input with one key and its values. */
  public void setInput(K1 key, List<V1> values) {
    clearInput();
    withInput(key, values);
  }

  public void clearInput() {
    groups.clear();
    inputKey = null;
    inputValues.clear();
  }

  /** Sets the key of a single input, which follows those given with {@code withInput}. */
  public T withInputKey(K1 key) {
    inputKey = setup.copyInput(key);
    return self();
  }

  public void setInputKey(K1 key) {
    withInputKey(key);
  }

  /** Adds a value for {@link #withInputKey}. */
  public T withInputValue(V1 value) {
    inputValues.add(setup.copyInput(value));
    return self();
  }

  public T withInputValues(List<V1> values) {
    values.forEach(this::withInputValue);
    return self();
  }

  public void addInputValue(V1 value) {
    withInputValue(value);
  }

  public void addInputValues(List<V1> values) {
    withInputValues(values);
  }

  @Override
  DriverRun.Tasks tasks() {
    if (inputKey != null) {
      withInput(inputKey, inputValues);
    } else if (!inputValues.isEmpty()) {
      throw new IllegalStateException("withInputValue needs a key: call withInputKey(key)");
    }
    if (groups.isEmpty()) {
      throw new IllegalStateException(
          "The reducer has nothing to read: call withInput(key, values)");
    }
    Object instance = Shuffle.requireReducer(reducer);
    return run -> run.reduce(instance, groups);
  }

  private T withGroup(List<Pair<K1, V1>> group) {
    groups.add(setup.group(group));
    return self();
  }
}
