package dev.skep.mapreduce;

import org.apache.hadoop.mapreduce.Mapper;

/** A mapper that states its types, for {@link HadoopApprovals}, where its signature does not. */
public abstract class SmartMapper<K1, V1, K2, V2> extends Mapper<K1, V1, K2, V2>
    implements StatedTypes<K1, V1, K2, V2> {}
