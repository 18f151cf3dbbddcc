package dev.skep.coverage.report;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.klarna.hiverunner.HiveShell;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** On random tables, each count of coverage is the one that plain Java gives. */
class CoverageCountsTest extends Measured {
  private static final int CASES = Integer.getInteger("cases", 8);

  private record Pair(List<Integer> left, List<Integer> right) {}

  private record Comparison(String sql, BiPredicate<Integer, Integer> test) {
    Boolean of(Integer one, Integer other) {
      return (one == null || other == null) ? null : test.test(one, other);
    }
  }

  private static final List<Comparison> COMPARISONS =
      List.of(
          new Comparison("=", Integer::equals),
          new Comparison("<>", (one, other) -> !one.equals(other)),
          new Comparison("<", (one, other) -> one < other),
          new Comparison(">=", (one, other) -> one >= other));

  private final Random random = new Random(14);

  @Test
  void givesNoFigureForAProjectWhoseFileItCannotRead() {
    write("skep.yaml", "scripts: [a.hql, elsewhere/b.hql]");
    write("a.hql", "SELECT 1");

    assertThatThrownBy(this::gaps).hasMessageContaining("needs dev.skep:skep-yaml");
  }

  @Test
  void agreesWithAPlainCount() {
    List<List<String>> expected = new ArrayList<>();
    measured()
        .run(
            shell -> {
              for (int i = 0; i < CASES; i++) {
                shell.execute("SET hive.execution.engine=" + (i % 4 == 3 ? "mr" : "tez"));
                expected.add(runCase(i, shell));
              }
            });

    List<CoverageReport.ScriptCoverage> scripts = run.report(List.of()).scripts();
    assertThat(scripts).hasSize(CASES);
    for (int i = 0; i < CASES; i++) {
      assertThat(scripts.get(i).findings())
          .as(scripts.get(i).text().text())
          .map(
              found -> found.goal() + " " + found.hits() + requireNonNullElse(found.obstacle(), ""))
          .containsExactlyElementsOf(expected.get(i));
    }
  }

  /** The joins and the filter of one block share a query, whose other rows must not count. */
  @Test
  void aFilterAfterSeveralJoinsCountsOnlyTheirRows() {
    List<String> expected = new ArrayList<>();
    measured()
        .run(
            shell -> {
              for (int i = 0; i < CASES; i++) {
                List<List<Integer>> rows = table("a" + i, shell);
                StringBuilder from = new StringBuilder("a" + i + " a");
                for (String name : List.of("b", "c")) {
                  boolean isLeft = random.nextBoolean();
                  rows = join(rows, table(name + i, shell), isLeft);
                  from.append(
                      " %s JOIN %s%s %2$s ON a.k = %2$s.k"
                          .formatted(isLeft ? "LEFT" : "INNER", name, i));
                }
                shell.execute(
                    write("%03d.hql".formatted(i), "SELECT 1 FROM " + from + " WHERE b.v <=> c.v"));
                long same = count(rows, row -> Objects.equals(row.get(3), row.get(5)));
                expected.add(same + " " + (rows.size() - same));
              }
            });

    assertThat(run.report(List.of()).scripts())
        .map(
            script ->
                script.findings().subList(script.findings().size() - 2, script.findings().size()))
        .map(last -> last.get(0).hits() + " " + last.get(1).hits())
        .isEqualTo(expected);
  }

  private static List<List<Integer>> join(
      List<List<Integer>> left, List<List<Integer>> right, boolean keepsLeft) {
    List<List<Integer>> joined = new ArrayList<>();
    for (List<Integer> row : left) {
      List<List<Integer>> matches =
          right.stream()
              .filter(one -> one.get(0) != null && one.get(0).equals(row.get(0)))
              .toList();
      for (List<Integer> match :
          matches.isEmpty() && keepsLeft ? List.of(Arrays.<Integer>asList(null, null)) : matches) {
        joined.add(Stream.concat(row.stream(), match.stream()).toList());
      }
    }
    return joined;
  }

  private List<String> runCase(int number, HiveShell shell) {
    List<List<Integer>> left = table("l" + number, shell);
    List<List<Integer>> right = table("r" + number, shell);
    String kind = List.of("INNER", "LEFT", "RIGHT", "FULL").get(random.nextInt(4));
    Comparison filter = COMPARISONS.get(random.nextInt(COMPARISONS.size()));
    Comparison key = COMPARISONS.get(number % 3 == 2 ? 2 : 0);
    shell.execute(
        write(
            "%03d.hql".formatted(number),
            """
            SELECT sum(if(l.v %s 1, 1, 0)) FROM l%s l %s JOIN r%2$s r ON l.k %s r.k
            WHERE l.v %1$s r.v OR l.k IS NULL GROUP BY r.v
            """
                .formatted(filter.sql, number, kind, key.sql)));

    List<Pair> all = left.stream().flatMap(l -> right.stream().map(r -> new Pair(l, r))).toList();
    Function<Pair, Boolean> on = pair -> key.of(pair.left.get(0), pair.right.get(0));
    Function<List<Integer>, Long> ofLeft = l -> count(right, r -> isTrue(on.apply(new Pair(l, r))));
    Function<List<Integer>, Long> ofRight = r -> count(left, l -> isTrue(on.apply(new Pair(l, r))));
    List<Pair> joined =
        new ArrayList<>(all.stream().filter(pair -> isTrue(on.apply(pair))).toList());
    long matches = joined.size();
    List<Integer> none = Arrays.asList(null, null);
    if (kind.equals("LEFT") || kind.equals("FULL")) {
      left.stream().filter(l -> ofLeft.apply(l) == 0).forEach(l -> joined.add(new Pair(l, none)));
    }
    if (kind.equals("RIGHT") || kind.equals("FULL")) {
      right.stream().filter(r -> ofRight.apply(r) == 0).forEach(r -> joined.add(new Pair(none, r)));
    }
    Function<Pair, Boolean> first = pair -> filter.of(pair.left.get(1), pair.right.get(1));
    Function<Pair, Boolean> second = pair -> pair.left.get(0) == null;
    List<Pair> kept =
        joined.stream().filter(pair -> isTrue(first.apply(pair)) || second.apply(pair)).toList();
    long ones = count(kept, pair -> isTrue(filter.of(pair.left.get(1), 1)));
    Collection<Long> groups =
        kept.stream()
            .collect(groupingBy(pair -> String.valueOf(pair.right.get(1)), counting()))
            .values();

    return Stream.of(
            List.of(
                "STATEMENT 1", "ARM " + ones, "ARM " + (kept.size() - ones), "MATCH " + matches),
            List.of(
                "UNMATCHED_LEFT " + count(left, l -> ofLeft.apply(l) == 0),
                "UNMATCHED_RIGHT " + count(right, r -> ofRight.apply(r) == 0),
                "SEVERAL_MATCHES "
                    + (count(left, l -> ofLeft.apply(l) > 1)
                        + count(right, r -> ofRight.apply(r) > 1))),
            outcomes(all, on),
            outcomes(joined, first),
            outcomes(joined, second).subList(0, 2),
            List.of(
                "SEVERAL_GROUPS " + (groups.size() > 1 ? 1 : 0),
                "SEVERAL_ROWS " + count(groups, size -> size > 1)))
        .flatMap(List::stream)
        .toList();
  }

  private List<List<Integer>> table(String name, HiveShell shell) {
    shell.execute("CREATE TABLE " + name + " (k INT, v INT)");
    Supplier<Integer> value = () -> random.nextInt(5) == 0 ? null : random.nextInt(3);
    List<List<Integer>> rows =
        Stream.generate(() -> Arrays.asList(value.get(), value.get()))
            .limit(random.nextInt(6))
            .toList();
    var insert = shell.insertInto("default", name).withAllColumns();
    rows.forEach(row -> insert.addRow(row.toArray()));
    insert.commit();
    return rows;
  }

  private static List<String> outcomes(List<Pair> rows, Function<Pair, Boolean> condition) {
    return Stream.of(true, false, null)
        .map(
            outcome ->
                String.valueOf(outcome).toUpperCase(Locale.ROOT)
                    + " "
                    + count(rows, row -> Objects.equals(condition.apply(row), outcome)))
        .toList();
  }

  private static <T> long count(Collection<T> items, Predicate<T> test) {
    return items.stream().filter(test).count();
  }

  private static boolean isTrue(Boolean value) {
    return Objects.equals(value, true);
  }
}
