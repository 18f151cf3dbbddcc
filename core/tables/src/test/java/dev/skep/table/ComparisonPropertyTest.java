package dev.skep.table;

import static dev.skep.table.TestTables.row;
import static dev.skep.table.TestTables.table;
import static java.util.function.Function.identity;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ComparisonPropertyTest {

  /** A type with classes of values: those in one class are the same, all others differ. */
  private record Domain(String type, List<List<Object>> classes) {
    static Domain of(String type, Object[]... classes) {
      return new Domain(type, Arrays.stream(classes).map(Arrays::asList).toList());
    }
  }

  private static final Object[] NULL = {null};
  private static final List<Domain> DOMAINS =
      List.of(
          Domain.of("int", NULL, row(0), row(1), row(-1)),
          Domain.of("string", NULL, row("NULL"), row(""), row(" "), row("a"), row("A")),
          Domain.of("char(3)", NULL, row("", "   "), row("a", "a  "), row(" a")),
          Domain.of(
              "double", NULL, row(0.0, -0.0), row(Double.NaN), row(1.0), row(Math.nextUp(1.0))),
          Domain.of("decimal(9,2)", NULL, row("1", "1.00"), row("0", "0.0"), row("10", "1e1")),
          Domain.of("binary", NULL, row(""), row("0"), row("48"), row("0,0")),
          Domain.of(
              "array<string>", NULL, row("[]"), row("[null]"), row("[\"null\"]"), row("[\"\"]")),
          Domain.of(
              "map<int,int>", NULL, row("{1:2,2:1}", "{2:1,1:2}"), row("{1:1,2:2}"), row("{}")),
          Domain.of("struct<a:float>", NULL, row("{}"), row("{a:0}", "{a:-0.0}"), row("{a:NaN}")));

  private final Random random = new Random(20240229);

  @Test
  void failsExactlyWhenTheMultisetsDiffer() {
    for (int round = 0; round < 1_500; round++) {
      List<Domain> domains = Stream.generate(() -> any(DOMAINS)).limit(1L + round % 3).toList();
      List<List<Integer>> actual =
          Stream.generate(() -> classes(domains)).limit(round % 7).toList();
      List<List<Integer>> expected = new ArrayList<>(actual);
      if (random.nextInt(3) == 0 && !expected.isEmpty()) {
        expected.remove(random.nextInt(expected.size()));
      }
      if (random.nextInt(3) == 0) {
        expected.add(actual.isEmpty() || random.nextBoolean() ? classes(domains) : any(actual));
      }
      Collections.shuffle(expected, random);
      TableAssert table = TableAssert.assertThat(tableOf(domains, actual));
      String text = tableOf(domains, expected).toString();

      assertThat(passes(() -> table.hasRows(text)))
          .as("round %s", round)
          .isEqualTo(counts(actual).equals(counts(expected)));
      assertThat(passes(() -> table.hasRowsInOrder(text)))
          .as("round %s", round)
          .isEqualTo(actual.equals(expected));
    }
  }

  @Test
  void withAToleranceFailsExactlyWhenNoPairingFits() {
    for (int round = 0; round < 2_000; round++) {
      int size = 2 + round % 7;
      List<Object[]> actual = Stream.generate(this::point).limit(size).toList();
      List<Object[]> expected = Stream.generate(this::point).limit(size).toList();
      TableAssert table = TableAssert.assertThat(points(actual)).withTolerance(2);

      assertThat(passes(() -> table.hasRows(points(expected).toString())))
          .as("round %s", round)
          .isEqualTo(somePairingFits(expected, actual));
    }
  }

  @Test
  void everyTableHasTheRowsThatItPrints() {
    String columns =
        "s:string,d:double,f:float,n:decimal(38,3),b:binary,t:timestamp,y:date,"
            + "z:timestamp with local time zone,i:interval_day_time,m:map<string,array<string>>";
    for (int round = 0; round < 1_000; round++) {
      byte[] bytes = new byte[random.nextInt(3)];
      random.nextBytes(bytes);
      Instant instant =
          Instant.ofEpochSecond(random.nextInt() * 200L, random.nextInt(1_000_000_000));
      Table table =
          table(
              columns,
              row(
                  text(),
                  Double.longBitsToDouble(random.nextLong()),
                  Float.intBitsToFloat(random.nextInt()),
                  BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), 3),
                  bytes,
                  LocalDateTime.ofInstant(instant, ZoneOffset.UTC),
                  LocalDate.ofEpochDay(random.nextInt(-900_000, 4_000_000)),
                  instant,
                  Duration.ofNanos(random.nextLong()),
                  Map.of(text(), List.of(text()))));

      TableAssert.assertThat(table).hasRows(table.toString());
      TableAssert.assertThat(table).hasRows(table.select("s").toString());
    }
  }

  private static boolean somePairingFits(List<Object[]> expected, List<Object[]> actual) {
    if (expected.isEmpty()) {
      return true;
    }
    for (int i = 0; i < actual.size(); i++) {
      List<Object[]> rest = new ArrayList<>(actual);
      Object[] partner = rest.remove(i);
      if (IntStream.range(0, 3)
              .allMatch(d -> Math.abs((int) partner[d] - (int) expected.get(0)[d]) <= 2)
          && somePairingFits(expected.subList(1, expected.size()), rest)) {
        return true;
      }
    }
    return false;
  }

  private Object[] point() {
    return row(random.nextInt(6), random.nextInt(5), random.nextInt(4));
  }

  private static Table points(List<Object[]> points) {
    return table("x:double,y:float,z:double", points.toArray(Object[][]::new));
  }

  private String text() {
    List<String> pieces =
        List.of("e", "\"", "|", "\\", " ", "\n", "\u00a0", "NULL", "-", "+", ":", "😀", "\ud800");
    return Stream.generate(() -> any(pieces)).limit(random.nextInt(5)).collect(joining());
  }

  private List<Integer> classes(List<Domain> domains) {
    return domains.stream().map(domain -> random.nextInt(domain.classes().size())).toList();
  }

  /** All columns share a name, which leaves only their order to tell them apart. */
  private Table tableOf(List<Domain> domains, List<List<Integer>> rows) {
    return table(
        domains.stream().map(domain -> "c:" + domain.type()).collect(joining(",")),
        rows.stream().map(row -> valuesOf(domains, row)).toArray(Object[][]::new));
  }

  private Object[] valuesOf(List<Domain> domains, List<Integer> classes) {
    return IntStream.range(0, domains.size())
        .mapToObj(i -> any(domains.get(i).classes().get(classes.get(i))))
        .toArray();
  }

  private <T> T any(List<T> items) {
    return items.get(random.nextInt(items.size()));
  }

  private static Map<List<Integer>, Long> counts(List<List<Integer>> rows) {
    return rows.stream().collect(groupingBy(identity(), counting()));
  }

  private static boolean passes(Runnable assertion) {
    try {
      assertion.run();
      return true;
    } catch (AssertionError e) {
      return false;
    }
  }
}
