package dev.skep.mapreduce.internal;

import static java.util.stream.Collectors.joining;

import dev.skep.mapreduce.types.Pair;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.mapreduce.Mapper;
import org.jspecify.annotations.Nullable;

/** Runs a mapper, a reducer or both, and tells in text how the input flowed through them. */
public final class FlowDescription {
  /** A mapper or reducer, and the classes of the input it takes. */
  public record Step(Object instance, Class<?> keyClass, Class<?> valueClass) {
    private String name() {
      Class<?> type = instance.getClass();
      return (type.isAnonymousClass() ? type.getSuperclass() : type).getSimpleName();
    }

    private Object key(@Nullable Object key) {
      return WritableWrapping.wrap(key, keyClass, "key of " + name());
    }

    private Object value(@Nullable Object value) {
      return WritableWrapping.wrap(value, valueClass, "value of " + name());
    }
  }

  private final DriverSetup setup = new DriverSetup(HadoopApi.mapreduce());
  private final StringBuilder text = new StringBuilder();
  private List<Pair<Object, Object>> mapped = List.of();

  /** Maps one pair. */
  public FlowDescription map(Step mapper, @Nullable Object key, @Nullable Object value)
      throws IOException {
    Pair<Object, Object> input = setup.input(mapper.key(key), mapper.value(value));
    text.append('[').append(show(input.getSecond())).append("]\n");
    mapped = step("maps", mapper, run -> run.map(Split.of(mapper.instance, List.of(input))));
    return this;
  }

  /** Shuffles and reduces what {@link #map} wrote. */
  public FlowDescription thenReduce(Step reducer) throws IOException {
    List<Split> splits = List.of(Split.of(new Mapper<>(), mapped));
    Shuffle shuffle = Shuffle.to(reducer.instance);
    step(
        "reduces",
        reducer,
        run ->
            MappedJob.map(run, splits, shuffle).reduce().stream().flatMap(List::stream).toList());
    return this;
  }

  /** Reduces the values of one key. */
  public FlowDescription reduce(Step reducer, @Nullable Object key, List<?> values)
      throws IOException {
    List<Pair<Object, Object>> group =
        setup.group(
            values.stream()
                .map(value -> new Pair<>(reducer.key(key), reducer.value(value)))
                .toList());
    String shown = group.stream().map(pair -> show(pair.getSecond())).collect(joining(", "));
    text.append("(%s, [%s])\n".formatted(show(group.get(0).getFirst()), shown));
    step("reduces", reducer, run -> run.reduce(reducer.instance, List.of(group)));
    return this;
  }

  public String text() {
    return text.toString();
  }

  private List<Pair<Object, Object>> step(String verb, Step step, DriverRun.Tasks tasks)
      throws IOException {
    Outputs outputs = DriverRun.execute(setup, tasks);
    text.append("-> %s via %s to ->\n".formatted(verb, step.name()));
    append(outputs.main());
    outputs
        .side()
        .forEach(
            (file, pairs) -> {
              text.append("-> and writes to %s ->\n".formatted(file));
              append(pairs);
            });
    return outputs.main();
  }

  private void append(List<Pair<Object, Object>> pairs) {
    for (Pair<Object, Object> pair : pairs) {
      text.append(new Pair<>(show(pair.getFirst()), show(pair.getSecond()))).append('\n');
    }
  }

  private String show(@Nullable Object object) {
    return PairText.plain(object, setup.inputSerializations());
  }
}
