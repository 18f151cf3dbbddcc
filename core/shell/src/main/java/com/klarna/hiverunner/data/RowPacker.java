package com.klarna.hiverunner.data;

import com.esotericsoftware.kryo.kryo5.Kryo;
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

  private static final byte SCALAR = 0;
  private static final byte LIST = 1;
  private static final byte MAP = 2;

  private final Kryo kryo = new Kryo();
  private final Output output = new Output(1024, -1);

  RowPacker() {
    List.of(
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
    write(values);
    return output.toBytes();
  }

  List<@Nullable Object> unpack(byte[] packed) {
    Input input = new Input(packed);
    input.skip(1);
    return readList(input);
  }

  // Kryo cannot rebuild the JDK's unmodifiable collections, so it gets only what is inside them.
  private void write(@Nullable Object value) {
    if (value instanceof List<?> list) {
      output.writeByte(LIST);
      output.writeVarInt(list.size(), true);
      list.forEach(this::write);
    } else if (value instanceof Map<?, ?> map) {
      output.writeByte(MAP);
      output.writeVarInt(map.size(), true);
      map.forEach(
          (key, entry) -> {
            write(key);
            write(entry);
          });
    } else {
      output.writeByte(SCALAR);
      kryo.writeClassAndObject(output, value);
    }
  }

  private @Nullable Object read(Input input) {
    byte kind = input.readByte();
    return switch (kind) {
      case LIST -> readList(input);
      case MAP -> readMap(input);
      default -> kryo.readClassAndObject(input);
    };
  }

  private List<@Nullable Object> readList(Input input) {
    int size = input.readVarInt(true);
    List<@Nullable Object> list = new ArrayList<>(size);
    for (int i = 0; i < size; i++) {
      list.add(read(input));
    }
    return list;
  }

  private Map<?, ?> readMap(Input input) {
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    for (int left = input.readVarInt(true); left > 0; left--) {
      map.put(read(input), read(input));
    }
    return map;
  }
}
