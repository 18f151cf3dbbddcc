package dev.skep.mapreduce;

/** The four classes that a {@link MapperWrapper} or {@link ReducerWrapper} was given. */
interface WrappedTypes<K1, V1, K2, V2> extends StatedTypes<K1, V1, K2, V2> {
  record Given<K1, V1, K2, V2>(
      Class<K1> keyIn, Class<V1> valueIn, Class<K2> keyOut, Class<V2> valueOut) {}

  Given<K1, V1, K2, V2> givenTypes();

  @Override
  default Class<K1> getKeyInType() {
    return givenTypes().keyIn();
  }

  @Override
  default Class<V1> getValueInType() {
    return givenTypes().valueIn();
  }

  @Override
  default Class<K2> getKeyOutType() {
    return givenTypes().keyOut();
  }

  @Override
  default Class<V2> getValueOutType() {
    return givenTypes().valueOut();
  }
}
