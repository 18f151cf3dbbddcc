package dev.skep.mapreduce.internal;

/**
 * The classes and settings that stand for the same things in Hadoop's two APIs.
 *
 * @param hashPartitioner the partitioner of a job that names none
 */
record ApiNames(
    Class<?> counters,
    Class<?> inputFormat,
    Class<?> outputFormat,
    Class<?> partitioner,
    Class<?> hashPartitioner,
    String mapperSetting,
    String combinerSetting,
    String partitionerSetting) {}
