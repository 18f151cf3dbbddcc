package dev.skep.mapreduce.internal;

import dev.skep.mapreduce.internal.io.Serializations;
import dev.skep.mapreduce.types.Pair;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.counters.AbstractCounters;
import org.jspecify.annotations.Nullable;

/** What all the tasks of a test share, as the test builds it up. */
public final class DriverSetup {
  final HadoopApi api;
  final Set<String> namedOutputs = new LinkedHashSet<>();
  private Configuration conf = DefaultConfiguration.newConfiguration();
  private Serializations inputs = new Serializations(conf);
  private @Nullable Configuration outputConf;
  private Serializations outputs = inputs;
  private AbstractCounters<?, ?> counters;
  @Nullable Class<?> outputFormat;
  @Nullable Class<?> inputFormat;
  public @Nullable Comparator<?> keyComparator;
  public @Nullable Comparator<?> valueComparator;

  public DriverSetup(HadoopApi api) {
    this.api = api;
    this.counters = api.newCounters();
  }

  public Configuration conf() {
    return conf;
  }

  public void setConf(Configuration conf) {
    this.conf = Objects.requireNonNull(conf, "configuration");
    inputs = new Serializations(conf);
    if (outputConf == null) {
      outputs = inputs;
    }
  }

  public @Nullable Configuration outputConf() {
    return outputConf;
  }

  public void setOutputConf(Configuration conf) {
    outputConf = Objects.requireNonNull(conf, "configuration");
    outputs = new Serializations(conf);
  }

  public AbstractCounters<?, ?> counters() {
    return counters;
  }

  public void setCounters(AbstractCounters<?, ?> counters) {
    require(api.names().counters(), Objects.requireNonNull(counters, "counters").getClass());
    this.counters = counters;
  }

  public void setOutputFormat(Class<?> format) {
    outputFormat = require(api.names().outputFormat(), format);
  }

  public void setInputFormat(Class<?> format) {
    inputFormat = require(api.names().inputFormat(), format);
  }

  /** Returns the partitioner, or fails if it is one of the other API. */
  public Object requirePartitioner(Object partitioner) {
    require(
        api.names().partitioner(), Objects.requireNonNull(partitioner, "partitioner").getClass());
    return partitioner;
  }

  /**
   * Tells whether the settings are those of a whole job, as opposed to the few that a test needs.
   * What a whole job leaves unset is also unset on the cluster, so the driver does not fill it in.
   */
  boolean describesWholeJob() {
    return conf.get(api.names().mapperSetting()) != null;
  }

  public void declareNamedOutput(String name) {
    namedOutputs.add(name);
  }

  public <T> T copyInput(T object) {
    return inputs.copy(object);
  }

  public Pair<Object, Object> input(Object key, Object value) {
    return new Pair<>(inputs.copy(key), inputs.copy(value));
  }

  /** Returns a copy of the input of one call to a reducer. */
  public <K, V> List<Pair<Object, Object>> group(List<Pair<K, V>> pairs) {
    return Shuffle.requireValues(pairs).stream()
        .map(pair -> input(pair.getFirst(), pair.getSecond()))
        .toList();
  }

  public Pair<Object, Object> output(Object key, Object value) {
    return new Pair<>(outputs.faithfulCopy(key), outputs.faithfulCopy(value));
  }

  Serializations inputSerializations() {
    return inputs;
  }

  Serializations outputSerializations() {
    return outputs;
  }

  private static Class<?> require(Class<?> type, Class<?> given) {
    if (!type.isAssignableFrom(given)) {
      throw new IllegalArgumentException(
          "This driver needs an %s, which %s is not".formatted(type.getName(), given.getName()));
    }
    return given;
  }
}
