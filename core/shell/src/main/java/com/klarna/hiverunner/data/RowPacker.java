package com.klarna.hiverunner.data;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hive.com.esotericsoftware.kryo.Kryo;
import org.apache.hive.com.esotericsoftware.kryo.io.Input;
import org.apache.hive.com.esotericsoftware.kryo.io.Output;
import org.jspecify.annotations.Nullable;

/** Packs a row's typed values into about a fifth of the memory that they take as objects. */
final class RowPacker {

  private static final byte SCALAR = 0;
  private static final byte LIST = 1;
  private static final byte MAP = 2;
  private static final byte DATE = 3;
  private static final byte TIMESTAMP = 4;
  private static final byte INSTANT = 5;
  private static final byte MONTHS = 6;
  private static final byte DURATION = 7;

  private final Kryo kryo = new Kryo();
  private final Output output = new Output(1024, -1);

  RowPacker() {
    kryo.register(BigDecimal.class);
    kryo.register(byte[].class);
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
  @SuppressWarnings({"JavaLocalDateTimeGetNano", "JavaPeriodGetDays"}) // Both parts are written.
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
    } else if (value instanceof LocalDate date) {
      writeTime(DATE, date.toEpochDay(), 0);
    } else if (value instanceof LocalDateTime time) {
      writeTime(TIMESTAMP, time.toEpochSecond(ZoneOffset.UTC), time.getNano());
    } else if (value instanceof Instant instant) {
      writeTime(INSTANT, instant.getEpochSecond(), instant.getNano());
    } else if (value instanceof Period period) {
      writeTime(MONTHS, period.toTotalMonths(), period.getDays());
    } else if (value instanceof Duration duration) {
      writeTime(DURATION, duration.getSeconds(), duration.getNano());
    } else {
      output.writeByte(SCALAR);
      kryo.writeClassAndObject(output, value);
    }
  }

  /** The Kryo inside Hive 3 is older than {@code java.time}. */
  private void writeTime(byte kind, long whole, int part) {
    output.writeByte(kind);
    output.writeVarLong(whole, false);
    output.writeVarInt(part, false);
  }

  private @Nullable Object read(Input input) {
    byte kind = input.readByte();
    return switch (kind) {
      case LIST -> readList(input);
      case MAP -> readMap(input);
      case SCALAR -> kryo.readClassAndObject(input);
      default -> time(kind, input.readVarLong(false), input.readVarInt(false));
    };
  }

  private static Object time(byte kind, long whole, int part) {
    return switch (kind) {
      case DATE -> LocalDate.ofEpochDay(whole);
      case TIMESTAMP -> LocalDateTime.ofEpochSecond(whole, part, ZoneOffset.UTC);
      case INSTANT -> Instant.ofEpochSecond(whole, part);
      case MONTHS -> Period.of((int) (whole / 12), (int) (whole % 12), part);
      default -> Duration.ofSeconds(whole, part);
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
