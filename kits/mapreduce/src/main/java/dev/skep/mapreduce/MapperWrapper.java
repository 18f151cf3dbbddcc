package dev.skep.mapreduce;

import java.io.IOException;
import org.apache.hadoop.mapreduce.Mapper;

/** States the types of a generic mapper that you cannot change, for {@link HadoopApprovals}. */
public final class MapperWrapper<K1, V1, K2, V2> extends SmartMapper<K1, V1, K2, V2>
    implements WrappedTypes<K1, V1, K2, V2> {
  final Mapper<K1, V1, K2, V2> mapper;
  private final Given<K1, V1, K2, V2> types;

  public MapperWrapper(
      Mapper<K1, V1, K2, V2> mapper,
      Class<K1> keyIn,
      Class<V1> valueIn,
      Class<K2> keyOut,
      Class<V2> valueOut) {
    this.mapper = mapper;
    types = new Given<>(keyIn, valueIn, keyOut, valueOut);
  }

  @Override
  public void run(Context context) throws IOException, InterruptedException {
    mapper.run(context);
  }

  @Override
  public Given<K1, V1, K2, V2> givenTypes() {
    return types;
  }
}
