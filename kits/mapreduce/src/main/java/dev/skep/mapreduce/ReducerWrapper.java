package dev.skep.mapreduce;

import java.io.IOException;
import org.apache.hadoop.mapreduce.Reducer;

/** States the types of a generic reducer that you cannot change, for {@link HadoopApprovals}. */
public final class ReducerWrapper<K1, V1, K2, V2> extends SmartReducer<K1, V1, K2, V2>
    implements WrappedTypes<K1, V1, K2, V2> {
  final Reducer<K1, V1, K2, V2> reducer;
  private final Given<K1, V1, K2, V2> types;

  public ReducerWrapper(
      Reducer<K1, V1, K2, V2> reducer,
      Class<K1> keyIn,
      Class<V1> valueIn,
      Class<K2> keyOut,
      Class<V2> valueOut) {
    this.reducer = reducer;
    types = new Given<>(keyIn, valueIn, keyOut, valueOut);
  }

  @Override
  public void run(Context context) throws IOException, InterruptedException {
    reducer.run(context);
  }

  @Override
  public Given<K1, V1, K2, V2> givenTypes() {
    return types;
  }
}
