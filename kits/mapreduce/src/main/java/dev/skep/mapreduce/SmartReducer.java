package dev.skep.mapreduce;

import org.apache.hadoop.mapreduce.Reducer;

/** A reducer that states its types, for {@link HadoopApprovals}, where its signature does not. */
public abstract class SmartReducer<K1, V1, K2, V2> extends Reducer<K1, V1, K2, V2>
    implements StatedTypes<K1, V1, K2, V2> {}
