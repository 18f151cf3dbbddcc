package com.klarna.hiverunner.data;

import com.esotericsoftware.kryo.kryo5.Kryo;
import com.esotericsoftware.kryo.kryo5.Registration;
import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Packs a row's typed values into about a fifth of the memory that they take as objects. */
final class RowPacker {

  /** Kryo cannot rebuild the JDK's unmodifiable collections, so it takes each for a plain one. */
  private final Kryo kryo =
      new Kryo() {
        @Override
        @SuppressWarnings("rawtypes") // Kryo declares it so.
        public Registration getRegistration(Class type) {
          if (List.class.isAssignableFrom(type)) {
            return super.getRegistration(ArrayList.class);
          }
          return super.getRegistration(
              Map.class.isAssignableFrom(type) ? LinkedHashMap.class : type);
        }
      };

  private final Output output = new Output(1024, -1);

  RowPacker() {
    List.of(
            ArrayList.class,
            LinkedHashMap.class,
            BigDecimal.class,
            byte[].class,
            LocalDate.class,
            LocalDateTime.class,
            Instant.class,
            Period.class,
            Duration.class)
        .forEach(kryo::register);
  }

  byte[] pack(List<@Nullable Object> values) {
    output.setPosition(0);
    kryo.writeObject(output, values);
    return output.toBytes();
  }

  @SuppressWarnings("unchecked")
  List<@Nullable Object> unpack(byte[] packed) {
    return kryo.readObject(new Input(packed), ArrayList.class);
  }
}
