package dev.skep.mapreduce.driver;

import dev.skep.mapreduce.internal.DriverRun;
import dev.skep.mapreduce.internal.HadoopApi;
import dev.skep.mapreduce.types.Pair;
import org.jspecify.annotations.Nullable;

/** Tests a mapper of type {@code M}. */
public abstract class AbstractMapDriver<
        K1, V1, K2, V2, M, T extends AbstractMapDriver<K1, V1, K2, V2, M, T>>
    extends MappingDriver<K1, V1, K2, V2, T> {
  private @Nullable K1 inputKey;
  private @Nullable V1 inputValue;

  protected AbstractMapDriver(HadoopApi api) {
    super(api);
  }

  /** Sets the mapper under test. */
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

  /** Sets the key of a single input, which follows those given with {@code withInput}. */
  public T withInputKey(K1 key) {
    inputKey = setup.copyInput(key);
    return self();
  }

  public void setInputKey(K1 key) {
    withInputKey(key);
  }

  public @Nullable K1 getInputKey() {
    return inputKey;
  }

  /** Sets the value that goes with {@link #withInputKey}. */
  public T withInputValue(V1 value) {
    inputValue = setup.copyInput(value);
    return self();
  }

  public void setInputValue(V1 value) {
    withInputValue(value);
  }

  public @Nullable V1 getInputValue() {
    return inputValue;
  }

  /** Replaces all input with one pair. */
  public void setInput(K1 key, V1 value) {
    clearInput();
    withInputKey(key).withInputValue(value);
  }

  public void setInput(Pair<K1, V1> input) {
    setInput(input.getFirst(), input.getSecond());
  }

  @Override
  public void clearInput() {
    super.clearInput();
    inputKey = null;
    inputValue = null;
  }

  @Override
  DriverRun.Tasks tasks() {
    if (inputKey != null && inputValue != null) {
      withInput(inputKey, inputValue);
    } else if (inputKey != null || inputValue != null) {
      throw new IllegalStateException("withInputKey and withInputValue go together: call both");
    }
    split.requireInput();
    return run -> run.map(split);
  }
}
