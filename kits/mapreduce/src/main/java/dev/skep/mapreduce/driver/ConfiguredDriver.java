package dev.skep.mapreduce.driver;

import dev.skep.mapreduce.internal.CacheLocalizer;
import dev.skep.mapreduce.internal.DriverSetup;
import dev.skep.mapreduce.internal.HadoopApi;
import java.net.URI;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.counters.AbstractCounters;
import org.jspecify.annotations.Nullable;

/**
 * What a driver's tasks find around them: settings, counters, cache files and an output format.
 * Here and in subclasses, {@code addX} and {@code setX} do what {@code withX} does.
 *
 * @param <T> the driver's own class, which {@code withX} returns
 */
public abstract class ConfiguredDriver<T extends ConfiguredDriver<T>> {
  final DriverSetup setup;

  ConfiguredDriver(HadoopApi api) {
    setup = new DriverSetup(api);
  }

  /** Returns the job's settings, which a test may change. Each task gets a copy. */
  public Configuration getConfiguration() {
    return setup.conf();
  }

  /** Replaces the job's settings, cache files included. */
  public T withConfiguration(Configuration conf) {
    setup.setConf(conf);
    return self();
  }

  public void setConfiguration(Configuration conf) {
    withConfiguration(conf);
  }

  /** Returns the settings given for the output, or null if it uses the job's. */
  public @Nullable Configuration getOutputSerializationConfiguration() {
    return setup.outputConf();
  }

  /** Copies and reads back the main output with other settings, such as another Avro schema. */
  public T withOutputSerializationConfiguration(Configuration conf) {
    setup.setOutputConf(conf);
    return self();
  }

  public void setOutputSerializationConfiguration(Configuration conf) {
    withOutputSerializationConfiguration(conf);
  }

  /** Returns the counters that the tasks increment. Each driver narrows this to its API's class. */
  public AbstractCounters<?, ?> getCounters() {
    return setup.counters();
  }

  /**
   * Has the tasks increment these counters.
   *
   * @throws IllegalArgumentException if they are not the {@code Counters} of this driver's API
   */
  public T withCounters(AbstractCounters<?, ?> counters) {
    setup.setCounters(counters);
    return self();
  }

  public void setCounters(AbstractCounters<?, ?> counters) {
    withCounters(counters);
  }

  /** Adds a local file or a class-path resource to the distributed cache. */
  public T withCacheFile(String path) {
    return withCacheFile(CacheLocalizer.parse(path));
  }

  public T withCacheFile(URI uri) {
    CacheLocalizer.add(getConfiguration(), MRJobConfig.CACHE_FILES, uri);
    return self();
  }

  public void addCacheFile(String path) {
    withCacheFile(path);
  }

  public void addCacheFile(URI uri) {
    withCacheFile(uri);
  }

  /** Replaces all cache files. */
  public void setCacheFiles(URI[] uris) {
    getConfiguration().unset(MRJobConfig.CACHE_FILES);
    Arrays.stream(uris).forEach(this::addCacheFile);
  }

  /** Adds a zip, jar, tar or tar.gz file to the cache. Tasks find it unpacked. */
  public T withCacheArchive(String path) {
    return withCacheArchive(CacheLocalizer.parse(path));
  }

  public T withCacheArchive(URI uri) {
    CacheLocalizer.add(getConfiguration(), MRJobConfig.CACHE_ARCHIVES, uri);
    return self();
  }

  public void addCacheArchive(String path) {
    withCacheArchive(path);
  }

  public void addCacheArchive(URI uri) {
    withCacheArchive(uri);
  }

  /** Replaces all cache archives. */
  public void setCacheArchives(URI[] uris) {
    getConfiguration().unset(MRJobConfig.CACHE_ARCHIVES);
    Arrays.stream(uris).forEach(this::addCacheArchive);
  }

  /**
   * Writes the main output to temporary files, and takes what {@code inputFormat} reads from them
   * as the result.
   *
   * @throws IllegalArgumentException if either class is not such a format in this driver's API
   */
  public T withOutputFormat(Class<?> outputFormat, Class<?> inputFormat) {
    return withOutputFormat(outputFormat).withInputFormat(inputFormat);
  }

  public T withOutputFormat(Class<?> outputFormat) {
    setup.setOutputFormat(outputFormat);
    return self();
  }

  /** Names the format that reads the output format's files back. */
  public T withInputFormat(Class<?> inputFormat) {
    setup.setInputFormat(inputFormat);
    return self();
  }

  @SuppressWarnings("unchecked")
  final T self() {
    return (T) this;
  }
}
