package com.klarna.hiverunner.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;

/** A Hive type with a maker of values, each as a Java object and as an SQL expression. */
record RandomType(String name, Function<Random, Value> maker) {

  record Value(Object java, String sql) {}

  private static final int[] LETTERS = "abcXYZ019 /=%:'\",.éß東🐝".codePoints().toArray();

  /** The types that partition columns commonly have. */
  private static final List<RandomType> KEYS =
      List.of(
          cast("int", random -> random.nextBoolean() ? random.nextInt(-2, 3) : random.nextInt()),
          cast("bigint", Random::nextLong),
          cast("smallint", random -> random.nextInt(-32_768, 32_768)),
          cast("tinyint", random -> random.nextInt(-128, 128)),
          cast("decimal(7,2)", random -> BigDecimal.valueOf(random.nextInt(-999_999, 999_999), 3)),
          cast("date", random -> LocalDate.ofEpochDay(random.nextInt(-25_000, 50_000))),
          new RandomType("boolean", random -> truth(random.nextBoolean())),
          text("string"),
          text("varchar(3)"));

  private static final List<RandomType> OTHERS =
      List.of(
          text("char(4)"),
          cast("float", random -> (float) random.nextGaussian()),
          cast("double", random -> random.nextGaussian() * Math.pow(10, random.nextInt(-20, 20))),
          cast("decimal(38,10)", random -> BigDecimal.valueOf(random.nextLong(), 5)),
          new RandomType("timestamp", RandomType::timestamp),
          new RandomType("binary", RandomType::bytes));

  static RandomType key(Random random) {
    return KEYS.get(random.nextInt(KEYS.size()));
  }

  static RandomType primitive(Random random) {
    return random.nextBoolean() ? key(random) : OTHERS.get(random.nextInt(OTHERS.size()));
  }

  static RandomType any(Random random, int depth) {
    return switch (depth == 0 ? -1 : random.nextInt(7)) {
      case 0 -> array(any(random, depth - 1));
      case 1 -> map(any(random, depth - 1));
      case 2 -> struct(any(random, depth - 1), primitive(random));
      default -> primitive(random);
    };
  }

  /** A value, which is now and then NULL. SQL gets a NULL of the right type. */
  Value next(Random random) {
    Value value = maker.apply(random);
    if (random.nextInt(6) > 0) {
      return value;
    }
    return new Value(null, "if(1 = 0, " + value.sql() + ", NULL)");
  }

  private static RandomType cast(String name, Function<Random, Object> values) {
    return new RandomType(
        name, values.andThen(value -> new Value(value, "CAST('" + value + "' AS " + name + ")")));
  }

  private static Value truth(boolean value) {
    return new Value(value, Boolean.toString(value));
  }

  private static RandomType text(String name) {
    return new RandomType(
        name,
        random -> {
          StringBuilder text = new StringBuilder();
          random
              .ints(random.nextInt(6), 0, LETTERS.length)
              .forEach(i -> text.appendCodePoint(LETTERS[i]));
          String hex = HexFormat.of().formatHex(text.toString().getBytes(UTF_8));
          return new Value(
              text.toString(), "CAST(decode(unhex('" + hex + "'), 'UTF-8') AS " + name + ")");
        });
  }

  private static Value timestamp(Random random) {
    LocalDateTime time =
        LocalDateTime.ofEpochSecond(
            random.nextLong(-2_000_000_000L, 4_000_000_000L),
            random.nextInt(1_000_000_000),
            ZoneOffset.UTC);
    String text = DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time).replace('T', ' ');
    return new Value(time, "CAST('" + text + "' AS timestamp)");
  }

  private static Value bytes(Random random) {
    byte[] bytes = new byte[random.nextInt(1, 5)];
    random.nextBytes(bytes);
    return new Value(bytes, "unhex('" + HexFormat.of().formatHex(bytes) + "')");
  }

  private static RandomType array(RandomType element) {
    return new RandomType(
        "array<" + element.name + ">",
        random -> {
          List<Value> items = new ArrayList<>();
          do {
            items.add(element.next(random));
          } while (random.nextBoolean());
          return new Value(
              items.stream().map(Value::java).toList(),
              items.stream().map(Value::sql).collect(joining(", ", "array(", ")")));
        });
  }

  private static RandomType map(RandomType values) {
    return new RandomType(
        "map<string," + values.name + ">",
        random -> {
          Value first = values.next(random);
          Value second = values.next(random);
          Map<String, Object> map = new LinkedHashMap<>();
          map.put("j", first.java());
          map.put("k", second.java());
          return new Value(map, "map('j', " + first.sql() + ", 'k', " + second.sql() + ")");
        });
  }

  private static RandomType struct(RandomType a, RandomType b) {
    return new RandomType(
        "struct<a:" + a.name + ",b:" + b.name + ">",
        random -> {
          Value first = a.next(random);
          Value second = b.next(random);
          return new Value(
              Arrays.asList(first.java(), second.java()),
              "named_struct('a', " + first.sql() + ", 'b', " + second.sql() + ")");
        });
  }
}
