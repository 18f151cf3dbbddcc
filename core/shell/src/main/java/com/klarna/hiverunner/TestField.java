package com.klarna.hiverunner;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An annotated field of a test.
 *
 * @param instance its holder; null for a static field
 */
record TestField(@Nullable Object instance, Field field, Class<? extends Annotation> marker) {

  /** Returns the marked fields: outer instances first, then superclass first, then as declared. */
  static List<TestField> find(List<Object> instances, Class<? extends Annotation> marker) {
    // A nested class may extend the same class as the one around it, and share its static fields.
    return instances.stream()
        .flatMap(instance -> find(instance.getClass(), instance, marker).stream())
        .distinct()
        .toList();
  }

  /** Returns the marked fields of one instance; for null, the static ones of its class. */
  static List<TestField> find(
      Class<?> testClass, @Nullable Object instance, Class<? extends Annotation> marker) {
    List<TestField> found = new ArrayList<>();
    for (Class<?> type : hierarchy(testClass)) {
      for (Field field : type.getDeclaredFields()) {
        boolean isStatic = Modifier.isStatic(field.getModifiers());
        if (field.isAnnotationPresent(marker) && (isStatic || instance != null)) {
          field.setAccessible(true);
          found.add(new TestField(isStatic ? null : instance, field, marker));
        }
      }
    }
    return found;
  }

  /** Returns the interfaces and superclasses of {@code type}, each before what extends it. */
  static Set<Class<?>> hierarchy(Class<?> type) {
    Set<Class<?>> types = new LinkedHashSet<>();
    Class<?> parent = type.getSuperclass();
    if (parent != null && parent != Object.class) {
      types.addAll(hierarchy(parent));
    }
    for (Class<?> implemented : type.getInterfaces()) {
      types.addAll(hierarchy(implemented));
    }
    types.add(type);
    return types;
  }

  <A extends Annotation> A annotation(Class<A> type) {
    return requireNonNull(field.getAnnotation(type));
  }

  <T> T value(Class<T> type) {
    Object value = value();
    if (!type.isInstance(value)) {
      throw wrongType(type.getSimpleName());
    }
    return type.cast(value);
  }

  private @Nullable Object read() {
    try {
      return field.get(instance);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException("Cannot read " + this, e);
    }
  }

  private Object value() {
    Object value = read();
    if (value == null) {
      throw misuse(
          "is null. Give it a value where it is declared: it is read before any set-up method"
              + " runs");
    }
    return value;
  }

  /** Returns a {@link String} or a {@link Path}. */
  Object textOrPath() {
    Object value = value();
    if (value instanceof String || value instanceof Path) {
      return value;
    }
    if (value instanceof File file) {
      return file.toPath();
    }
    throw wrongType("String, File or Path");
  }

  /** Returns the value of one entry of this field's map as text. */
  String text(Object key, @Nullable Object value) {
    if (value == null) {
      throw misuse("maps '" + key + "' to null. Give it a value, or leave it out");
    }
    return value.toString();
  }

  void requireAssignable(Class<?> type) {
    if (field.getType() != type) {
      throw wrongType(type.getSimpleName());
    }
    if (Modifier.isStatic(field.getModifiers()) && Modifier.isFinal(field.getModifiers())) {
      throw misuse("is static and final, so it cannot be given a shell. Remove 'final'");
    }
  }

  void setIfEmpty(Object value) {
    if (field.getType().isInstance(value)
        && !Modifier.isFinal(field.getModifiers())
        && read() == null) {
      set(value);
    }
  }

  void set(Object value) {
    try {
      field.set(instance, value);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException("Cannot write " + this, e);
    }
  }

  private IllegalStateException wrongType(String wanted) {
    return misuse("has the type " + field.getType().getSimpleName() + ". Declare it as " + wanted);
  }

  private IllegalStateException misuse(String problem) {
    return new IllegalStateException(
        "The @%s field %s %s.".formatted(marker.getSimpleName(), this, problem));
  }

  @Override
  public String toString() {
    return field.getDeclaringClass().getSimpleName() + "." + field.getName();
  }
}
