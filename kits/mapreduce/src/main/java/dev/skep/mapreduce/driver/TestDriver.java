package dev.skep.mapreduce.driver;

import dev.skep.mapreduce.internal.Diffs;
import dev.skep.mapreduce.internal.DriverRun;
import dev.skep.mapreduce.internal.ExpectedCounters;
import dev.skep.mapreduce.internal.HadoopApi;
import dev.skep.mapreduce.internal.Outputs;
import dev.skep.mapreduce.internal.PairComparison;
import dev.skep.mapreduce.types.Pair;
import dev.skep.table.internal.compare.Difference;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;

/**
 * A driver's expectations, and the ways to run it. A driver runs once, and copies every key and
 * value as it is added.
 *
 * @param <K> the key of the output
 * @param <V> the value of the output
 */
public abstract class TestDriver<K, V, T extends TestDriver<K, V, T>> extends ConfiguredDriver<T> {

  private final Outputs expected = new Outputs(new ArrayList<>(), new HashMap<>());
  private final ExpectedCounters expectedCounters = new ExpectedCounters();
  private boolean ran;

  TestDriver(HadoopApi api) {
    super(api);
  }

  /** Returns this driver's tasks, or fails if a part of them is missing. */
  abstract DriverRun.Tasks tasks();

  /** Expects a pair in the output, after those already expected. */
  public T withOutput(K key, V value) {
    expected.main().add(setup.output(key, value));
    return self();
  }

  public T withOutput(Pair<K, V> output) {
    return withOutput(output.getFirst(), output.getSecond());
  }

  public T withAllOutput(List<Pair<K, V>> outputs) {
    outputs.forEach(this::withOutput);
    return self();
  }

  public void addOutput(K key, V value) {
    withOutput(key, value);
  }

  public void addOutput(Pair<K, V> output) {
    withOutput(output);
  }

  public void addAllOutput(List<Pair<K, V>> outputs) {
    withAllOutput(outputs);
  }

  public List<Pair<K, V>> getExpectedOutputs() {
    return typed(expected.main());
  }

  /** Forgets the pairs expected so far in the main output. */
  public void resetOutput() {
    expected.main().clear();
  }

  /** Expects {@code MultipleOutputs.write(name, key, value)}, and declares the named output. */
  public T withMultiOutput(String name, Object key, Object value) {
    return withMultiOutput(name, key, value, name);
  }

  public T withMultiOutput(String name, Pair<?, ?> output) {
    return withMultiOutput(name, output.getFirst(), output.getSecond());
  }

  /** Expects {@code MultipleOutputs.write(name, key, value, path)}. */
  public T withMultiOutput(String name, Object key, Object value, String path) {
    setup.declareNamedOutput(name);
    return expectInFile(path, key, value);
  }

  public void addMultiOutput(String name, Object key, Object value) {
    withMultiOutput(name, key, value);
  }

  public void addMultiOutput(String name, Pair<?, ?> output) {
    withMultiOutput(name, output);
  }

  /** Expects {@code MultipleOutputs.write(key, value, path)}. */
  public T withPathOutput(K key, V value, String path) {
    return expectInFile(path, key, value);
  }

  public T withPathOutput(Pair<K, V> output, String path) {
    return withPathOutput(output.getFirst(), output.getSecond(), path);
  }

  /** Lets a comparator, not {@code equals}, decide whether a key of the main output is right. */
  public T withKeyComparator(Comparator<? super K> comparator) {
    setup.keyComparator = comparator;
    return self();
  }

  public void setKeyComparator(Comparator<? super K> comparator) {
    withKeyComparator(comparator);
  }

  /** Lets a comparator, such as a tolerance, decide whether a value of the main output is right. */
  public T withValueComparator(Comparator<? super V> comparator) {
    setup.valueComparator = comparator;
    return self();
  }

  public void setValueComparator(Comparator<? super V> comparator) {
    withValueComparator(comparator);
  }

  /**
   * Expects a counter to end at {@code value}. One that no task touched stands at zero.
   *
   * @throws IllegalArgumentException for a counter that Hadoop itself keeps on a cluster
   */
  public T withCounter(String group, String name, long value) {
    expectedCounters.add(group, name, value);
    return self();
  }

  public T withCounter(Enum<?> counter, long value) {
    return withCounter(counter.getDeclaringClass().getName(), counter.name(), value);
  }

  /** Expects every counter that {@code withCounter} does not name to stay at zero. */
  public T withStrictCounterChecking() {
    expectedCounters.beStrict();
    return self();
  }

  public void resetExpectedCounters() {
    expectedCounters.clear();
  }

  /** Runs the tasks and returns their main output, without checking expectations. */
  public List<Pair<K, V>> run() throws IOException {
    return run(false);
  }

  /** Runs the tasks and returns their main output, after checking the counters if asked to. */
  public List<Pair<K, V>> run(boolean validateCounters) throws IOException {
    Outputs actual = execute();
    if (validateCounters) {
      Diffs.failOnAny("", expectedCounters.differences(getCounters()));
    }
    return typed(new ArrayList<>(actual.main()));
  }

  /**
   * Runs the tasks and checks that they wrote exactly the expected pairs, in order.
   *
   * @throws AssertionError with a diff, if an output or a counter is not as expected
   */
  public void runTest() throws IOException {
    runTest(true);
  }

  /** Like {@link #runTest()}. Without order, each pair must still come as often as expected. */
  public void runTest(boolean orderMatters) throws IOException {
    List<Difference> differences =
        PairComparison.differences(setup, expected, execute(), orderMatters);
    differences.addAll(expectedCounters.differences(getCounters()));
    Diffs.failOnAny("", differences);
  }

  private Outputs execute() throws IOException {
    if (ran) {
      throw new IllegalStateException("This driver has run already: create one for each run");
    }
    DriverRun.Tasks tasks = tasks();
    ran = true;
    return DriverRun.execute(setup, tasks);
  }

  private T expectInFile(String file, Object key, Object value) {
    expected.side().computeIfAbsent(file, unused -> new ArrayList<>()).add(setup.input(key, value));
    return self();
  }

  @SuppressWarnings("unchecked")
  static <K, V> List<Pair<K, V>> typed(List<Pair<Object, Object>> pairs) {
    return (List<Pair<K, V>>) (List<?>) pairs;
  }
}
