package dev.skep.mapreduce;

import dev.skep.mapreduce.internal.FlowDescription;
import dev.skep.table.internal.Approved;
import java.io.IOException;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.Arrays;
import java.util.Objects;
import org.apache.commons.lang3.reflect.TypeUtils;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.jspecify.annotations.Nullable;

/**
 * Checks the flow of an input through a mapper or reducer against the test's approved file:
 *
 * <pre>{@code
 * [cat cat]
 * -> maps via WordCountMapper to ->
 * (cat, 1)
 * (cat, 1)
 * -> reduces via WordCountReducer to ->
 * (cat, 2)
 * }</pre>
 *
 * <p>Strings, numbers, booleans, byte arrays and null are wrapped into the Writables that the
 * class's generic signature names, or that it gives as {@link StatedTypes}. Where neither names a
 * class, a value gets its own kind of Writable: {@code Text} for a string, {@code IntWritable} for
 * an int. A value that does not fit is an {@link IllegalArgumentException} naming both types.
 */
public final class HadoopApprovals {
  private HadoopApprovals() {}

  /** Approves what a mapper writes for one input. */
  public static void verifyMapping(
      Mapper<?, ?, ?, ?> mapper, @Nullable Object key, @Nullable Object input) throws IOException {
    Approved.verify(new FlowDescription().map(step(mapper), key, input).text());
  }

  /** Approves what a reducer writes for one key and its values. */
  public static void verifyReducer(
      Reducer<?, ?, ?, ?> reducer, @Nullable Object key, @Nullable Object... values)
      throws IOException {
    Approved.verify(new FlowDescription().reduce(step(reducer), key, Arrays.asList(values)).text());
  }

  /** Approves what a mapper writes for one input, and what a reducer makes of that. */
  public static void verifyMapReduce(
      Mapper<?, ?, ?, ?> mapper,
      Reducer<?, ?, ?, ?> reducer,
      @Nullable Object key,
      @Nullable Object input)
      throws IOException {
    Approved.verify(
        new FlowDescription().map(step(mapper), key, input).thenReduce(step(reducer)).text());
  }

  private static FlowDescription.Step step(Mapper<?, ?, ?, ?> mapper) {
    Object instance = mapper instanceof MapperWrapper<?, ?, ?, ?> wrapper ? wrapper.mapper : mapper;
    return step(instance, mapper, Mapper.class);
  }

  private static FlowDescription.Step step(Reducer<?, ?, ?, ?> reducer) {
    Object instance =
        reducer instanceof ReducerWrapper<?, ?, ?, ?> wrapper ? wrapper.reducer : reducer;
    return step(instance, reducer, Reducer.class);
  }

  private static FlowDescription.Step step(Object instance, Object typed, Class<?> kind) {
    if (typed instanceof StatedTypes<?, ?, ?, ?> stated) {
      return new FlowDescription.Step(instance, stated.getKeyInType(), stated.getValueInType());
    }
    TypeVariable<?>[] parameters = kind.getTypeParameters();
    return new FlowDescription.Step(
        instance, argument(typed, parameters[0]), argument(typed, parameters[1]));
  }

  private static Class<?> argument(Object typed, Type parameter) {
    return Objects.requireNonNullElse(
        TypeUtils.getRawType(parameter, typed.getClass()), Object.class);
  }
}
