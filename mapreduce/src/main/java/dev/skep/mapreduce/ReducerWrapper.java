package dev.skep.mapreduce;

import java.io.IOException;
import org.apache.hadoop.mapreduce.Reducer;

/** States the types of a generic reducer that you cannot change, for {@link HadoopApprovals}. */
public final class ReducerWrapper<K1, V1, K2, V2> extends SmartReducer<K1, V1, K2, V2> {
  final Reducer<K1, V1, K2, V2> reducer;
  private final Class<K1> keyIn;
  private final Class<V1> valueIn;
  private final Class<K2> keyOut;
  private final Class<V2> valueOut;

  public ReducerWrapper(
      Reducer<K1, V1, K2, V2> reducer,
      Class<K1> keyIn,
      Class<V1> valueIn,
      Class<K2> keyOut,
      Class<V2> valueOut) {
    this.reducer = reducer;
    this.keyIn = keyIn;
    this.valueIn = valueIn;
    this.keyOut = keyOut;
    this.valueOut = valueOut;
  }

  @Override
  public void run(Context context) throws IOException, InterruptedException {
    reducer.run(context);
  }

  @Override
  public Class<K1> getKeyInType() {
    return keyIn;
  }

  @Override
  public Class<V1> getValueInType() {
    return valueIn;
  }

  @Override
  public Class<K2> getKeyOutType() {
    return keyOut;
  }

  @Override
  public Class<V2> getValueOutType() {
    return valueOut;
  }
}
