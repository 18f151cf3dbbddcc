package dev.skep.hadoop.internal;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** A private field of another project's class. */
public final class PrivateField<T> {
  private final Field field;
  private final Class<T> type;

  public PrivateField(Class<?> owner, String name, Class<T> type) {
    try {
      this.field = owner.getDeclaredField(name);
    } catch (NoSuchFieldException e) {
      throw new IllegalStateException(
          "%s has no field '%s'. It comes from %s, which is not the version that Skep brings. Remove the dependency that replaces it."
              .formatted(
                  owner.getName(), name, owner.getProtectionDomain().getCodeSource().getLocation()),
          e);
    }
    this.type = type;
    field.setAccessible(true);
  }

  /** The value of a field that the class of {@code instance} declares. */
  public static <T> T read(Object instance, String name, Class<T> type) {
    return new PrivateField<>(instance.getClass(), name, type).get(instance);
  }

  /** The value in {@code instance}, which is null for a static field. */
  public T get(@Nullable Object instance) {
    return requireNonNull(getOrNull(instance));
  }

  public @Nullable T getOrNull(@Nullable Object instance) {
    try {
      return type.cast(field.get(instance));
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  public void set(@Nullable Object instance, @Nullable T value) {
    try {
      field.set(instance, value);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }
}
