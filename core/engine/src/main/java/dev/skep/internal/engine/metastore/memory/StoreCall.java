package dev.skep.internal.engine.metastore.memory;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.metastore.RawStore;
import org.apache.thrift.TBase;
import org.jspecify.annotations.Nullable;

/**
 * A call of a {@link RawStore} method. Hive 4 has added arguments after those of Hive 3, so the
 * first ones are read by their position. Most methods begin with a catalog, a database and a table.
 */
public record StoreCall(Method method, List<@Nullable Object> arguments) {

  public static StoreCall of(Method method, @Nullable Object @Nullable [] arguments) {
    List<@Nullable Object> all = new ArrayList<>();
    if (arguments != null) {
      Collections.addAll(all, arguments);
    }
    return new StoreCall(method, all);
  }

  public String name() {
    return method.getName();
  }

  /** A copy that later changes to the arguments do not reach. */
  public StoreCall copy() {
    return of(method, arguments.stream().map(StoreCall::copyOf).toArray());
  }

  private static @Nullable Object copyOf(@Nullable Object value) {
    if (value instanceof List<?> list) {
      return new ArrayList<>(list.stream().map(StoreCall::copyOf).toList());
    } else if (value instanceof Map<?, ?> map) {
      Map<Object, @Nullable Object> copy = new LinkedHashMap<>();
      map.forEach((key, entry) -> copy.put(key, copyOf(entry)));
      return copy;
    }
    return value instanceof TBase<?, ?> struct ? struct.deepCopy() : value;
  }

  /** Makes this call on a store, and throws what that throws. */
  public @Nullable Object on(RawStore store) throws Throwable {
    try {
      return method.invoke(store, arguments.toArray());
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    }
  }

  /** The argument at {@code index}, or null if this form of the method has fewer. */
  @Nullable Object optional(int index) {
    return index < arguments.size() ? arguments.get(index) : null;
  }

  <T> T get(int index, Class<T> type) {
    NeedsDatabase.unless(type.isInstance(optional(index)), "another form of the method");
    return type.cast(requireNonNull(optional(index)));
  }

  String text(int index) {
    return get(index, String.class);
  }

  @Nullable String optionalText(int index) {
    return optional(index) == null ? null : text(index);
  }

  <T> List<T> list(int index, Class<T> element) {
    List<?> list = get(index, List.class);
    NeedsDatabase.unless(list.stream().allMatch(element::isInstance), "another kind of list");
    return list.stream().map(element::cast).toList();
  }

  /** The most results that the caller wants. Hive gives a negative number for all. */
  long limit(int index) {
    long limit = optional(index) instanceof Number number ? number.longValue() : -1;
    return limit < 0 ? Long.MAX_VALUE : limit;
  }
}
