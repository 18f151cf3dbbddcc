package dev.skep.mapreduce.internal;

import org.apache.hadoop.conf.Configuration;

/** An output format, the input format that reads its files, and the settings to read them with. */
record FileFormats(Class<?> output, Class<?> input, Configuration readerConf) {}
