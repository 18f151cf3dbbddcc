package dev.skep.mapreduce.internal.io;

import static org.apache.hadoop.fs.CommonConfigurationKeysPublic.IO_SERIALIZATIONS_KEY;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.lang3.ClassUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.serializer.Deserializer;
import org.apache.hadoop.io.serializer.Serialization;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.io.serializer.Serializer;
import org.jspecify.annotations.Nullable;

/** Writes and copies objects with the serializations that a configuration names. */
public final class Serializations {
  private static final Set<Class<?>> IMMUTABLE =
      Set.of(String.class, BigDecimal.class, BigInteger.class);

  private final Configuration conf;
  private @Nullable SerializationFactory factory;
  private @Nullable String factorySetting;

  public Serializations(Configuration conf) {
    this.conf = conf;
  }

  /** Returns a copy that later changes to {@code object} do not reach. Null stays null. */
  public <T> T copy(T object) {
    return copy(object, null);
  }

  /** Copies {@code object} into {@code target} where the serialization can refill one. */
  public <T> T copy(T object, @Nullable T target) {
    if (isImmutable(object)) {
      return object;
    }
    byte[] bytes = bytes(object);
    var in = new DataInputBuffer();
    in.reset(bytes, bytes.length);
    Class<T> type = classOf(object);
    Deserializer<T> deserializer = serialization(type).getDeserializer(type);
    try {
      deserializer.open(in);
      T copy =
          deserializer.deserialize(target != null && target.getClass() == type ? target : null);
      deserializer.close();
      return copy;
    } catch (IOException | RuntimeException e) {
      throw new IllegalArgumentException(
          """
          Hadoop cannot read a %s back from its own bytes: %s. It needs a constructor without \
          arguments, and must read the fields that it writes, in the same order.\
          """
              .formatted(type.getName(), e),
          e);
    }
  }

  /**
   * Like {@link #copy}, but fails if serializing loses a field, since the test could then never
   * check that field.
   */
  public <T> T faithfulCopy(T object) {
    T copy = copy(object);
    if (!Objects.equals(object, copy) && !withoutAddresses(object).equals(withoutAddresses(copy))) {
      throw new IllegalArgumentException(
          "The %s '%s' comes back from its own bytes as '%s': it must write and read every field"
              .formatted(object.getClass().getName(), object, copy));
    }
    return copy;
  }

  /** Returns the serialized form of {@code object}. */
  public <T> byte[] bytes(T object) {
    Class<T> type = classOf(object);
    Serializer<T> serializer = serialization(type).getSerializer(type);
    var out = new DataOutputBuffer();
    try {
      serializer.open(out);
      serializer.serialize(object);
      serializer.close();
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot serialize a " + type.getName(), e);
    }
    return Arrays.copyOf(out.getData(), out.getLength());
  }

  /** Tells whether {@code object} is null or of a JDK class that needs no copying. */
  public static boolean isImmutable(@Nullable Object object) {
    return object == null
        || object instanceof Enum
        || IMMUTABLE.contains(object.getClass())
        || ClassUtils.isPrimitiveWrapper(object.getClass());
  }

  private <T> Serialization<T> serialization(Class<T> type) {
    // A test may add a serialization to the configuration between two inputs.
    String setting = conf.getRaw(IO_SERIALIZATIONS_KEY);
    if (factory == null || !Objects.equals(setting, factorySetting)) {
      factory = new SerializationFactory(conf);
      factorySetting = setting;
    }
    Serialization<T> serialization = factory.getSerialization(type);
    if (serialization == null) {
      throw new IllegalArgumentException(
          """
          Hadoop has no serialization for %s. Make it a Writable, or add its serialization to \
          '%s' in the driver's configuration before you add inputs and outputs.\
          """
              .formatted(type.getName(), IO_SERIALIZATIONS_KEY));
    }
    return serialization;
  }

  private static String withoutAddresses(Object object) {
    return object.toString().replaceAll("@\\p{XDigit}+", "");
  }

  @SuppressWarnings("unchecked")
  private static <T> Class<T> classOf(T object) {
    return (Class<T>) object.getClass();
  }
}
