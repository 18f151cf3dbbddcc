package dev.skep.coverage.mutation;

import static org.assertj.core.api.Assertions.assertThat;

import com.klarna.hiverunner.sql.cli.hive.HiveCliEmulator;
import dev.skep.hadoop.internal.JdkAccess;
import dev.skep.hadoop.internal.log.EngineLog;
import dev.skep.internal.sql.Classifier;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.script.Script;
import dev.skep.script.Statement;
import dev.skep.sql.internal.query.ParsedSql;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MutationsTest {

  private final Classifier classifier =
      new Classifier(MutationsTest::substitute, new Configuration(false));
  private final Random random = new Random(14);

  @BeforeAll
  static void prepareForHivesParser() {
    JdkAccess.open();
    EngineLog.install();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          SELECT a FROM t WHERE a <= 0.05 | <= to <; <= to >=; a <= 0.05 to TRUE; 0.05 to 0.06
          SELECT a FROM t WHERE 1 = 1 AND (a IS NULL OR b) | AND to OR; a IS NULL OR b to TRUE; OR to AND; a IS NULL to FALSE; IS NULL to IS NOT NULL; b to FALSE
          SELECT a FROM t FULL OUTER JOIN u ON t.k = u.k | FULL OUTER JOIN to LEFT JOIN; FULL OUTER JOIN to RIGHT JOIN; t.k = u.k to TRUE
          SELECT t.a FROM t JOIN u USING (a, b) | ~JOIN to LEFT JOIN; a,  to ; , b to ~
          SELECT DISTINCT a FROM t UNION SELECT count(b) FROM t | DISTINCT to ; UNION to UNION ALL; b to *; b to DISTINCT b
          SELECT max(a) OVER (PARTITION BY b ORDER BY c ROWS 2 PRECEDING) FROM t | max to min; PARTITION BY b to ; c to c DESC; ROWS 2 PRECEDING to ; 2 to 3
          SELECT nvl(a * b, c) FROM t ORDER BY 1 DESC | nvl(a * b, c) to (a * b); * to /; DESC to ASC
          INSERT INTO u SELECT DATE '2024-02-29', ${n} FROM t ORDER BY a | INTO to OVERWRITE TABLE; DATE '2024-02-29' to DATE '2024-03-01'
          INSERT OVERWRITE TABLE u PARTITION (h = '09') VALUES (1 + 2) | OVERWRITE to INTO; '09' to '10'
          DELETE FROM t WHERE a BETWEEN b AND ${n} | a BETWEEN b AND ${n} to TRUE; a BETWEEN b AND ${n} to (a > b AND a <= ${n}); a BETWEEN b AND ${n} to (a >= b AND a < ${n})
          SELECT a NOT BETWEEN b AND c FROM t | a NOT BETWEEN b AND c to NOT (a > b AND a <= c); a NOT BETWEEN b AND c to NOT (a >= b AND a < c)
          SELECT NOT a BETWEEN b AND c FROM t | a BETWEEN b AND c to (a > b AND a <= c); a BETWEEN b AND c to (a >= b AND a < c)
          MERGE INTO t USING u ON t.k = u.k WHEN MATCHED THEN DELETE | t.k = u.k to TRUE; MATCHED to MATCHED AND FALSE
          UPDATE t SET a = b WHERE ${filter} | ${filter} to TRUE
          SELECT a FROM t LATERAL VIEW OUTER explode(b) v AS c | ~OUTER to ~
          CREATE TEMPORARY MACRO twice(n INT) n + n | + to -
          SELECT nvl(a, b)AS c FROM t | ~nvl(a, b) to a ~
          """)
  void plantsTheMistakesThatPeopleMake(String script, String changes) {
    assertThat(new StatementMutants(parse(script)).all())
        .map(mutant -> mutant.span().of(script) + " to " + mutant.replacement())
        .containsExactlyInAnyOrder(changes.split("; ", -1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT a + b FROM t GROUP BY t.a+B | SELECT a - b FROM t GROUP BY t.a-B
          SELECT f(a + b) FROM t GROUP BY a + b WITH ROLLUP ORDER BY (a + b) | SELECT f(a - b) FROM t GROUP BY a - b WITH ROLLUP ORDER BY (a - b)
          SELECT a + b FROM t GROUP BY a + b, c GROUPING SETS (a + b, c) | SELECT a - b FROM t GROUP BY a - b, c GROUPING SETS (a - b, c)
          SELECT DISTINCT a + b FROM t ORDER BY a + b | SELECT DISTINCT a - b FROM t ORDER BY a - b
          SELECT a + b, stddev(a + b) FROM t GROUP BY a + b | SELECT a - b, stddev(a + b) FROM t GROUP BY a - b; SELECT a + b, stddev(a - b) FROM t GROUP BY a + b
          SELECT a + b FROM t WHERE f(a + b) GROUP BY a + b | SELECT a - b FROM t WHERE f(a + b) GROUP BY a - b; SELECT a + b FROM t WHERE f(a - b) GROUP BY a + b
          """)
  void changesAllCopiesOfAnExpressionOfGroupByTogether(String script, String statements) {
    StatementMutants mutants = new StatementMutants(parse(script));

    assertThat(mutants.all())
        .filteredOn(mutant -> mutant.mistake() == Mistake.ARITHMETIC)
        .map(mutants::with)
        .containsExactlyInAnyOrder(statements.split("; "));
  }

  /** The file with the reported change in it is the very statement that Hive is given. */
  @Test
  void aMutantDiffersFromTheScriptOnlyAtItsPlace() {
    Set<Mistake> seen = new HashSet<>();
    for (int i = 0; i < 40; i++) {
      String script = "-- é\n" + withNoise(pick("", "INSERT INTO u ") + query(2));
      ParsedSql sql = parse(script);
      for (Mutant mutant : new StatementMutants(sql).all()) {
        String edited =
            new StringBuilder(script)
                .replace(mutant.span().start(), mutant.span().end(), mutant.replacement())
                .toString();
        HiveStatement planted = classifier.classify(new StatementMutants(sql).with(mutant));

        assertThat(planted).as(edited).isInstanceOf(HiveStatement.Sql.class);
        assertThat(((HiveStatement.Sql) planted).root().toString())
            .as(edited)
            .isEqualTo(parse(edited).root().toString())
            .isNotEqualTo(sql.root().toString());
        seen.add(mutant.mistake());
      }
    }
    assertThat(seen).isEqualTo(EnumSet.complementOf(EnumSet.of(Mistake.DROPPED)));
  }

  private static String substitute(String text) {
    return text.replace("${n}", "12345").replace("${filter}", "a < 1 OR b = 2");
  }

  private ParsedSql parse(String script) {
    Statement statement = HiveCliEmulator.INSTANCE.split(Script.of("a.hql", script)).get(0);
    return new ParsedSql(
        statement,
        (HiveStatement.Sql) classifier.classify(statement.text()),
        MutationsTest::substitute);
  }

  private String withNoise(String sql) {
    return Pattern.compile(" ")
        .matcher(sql)
        .replaceAll(
            space -> random.nextInt(8) > 0 ? " " : pick("\n  ", " -- a < b\n", " /* or */ "));
  }

  private String query(int depth) {
    return switch (random.nextInt(depth == 0 ? 1 : 4)) {
      case 0 -> "SELECT " + pick("", "DISTINCT ") + value(2) + " FROM t WHERE " + condition(2);
      case 1 -> query(0) + pick(" UNION ", " UNION ALL ") + query(0);
      case 2 ->
          "SELECT sum(%s) FROM (%s) s %s JOIN u ON %s"
              .formatted(
                  value(1), query(depth - 1), pick("LEFT", "INNER", "FULL OUTER"), condition(1));
      default ->
          "SELECT rank() OVER (PARTITION BY %s ORDER BY %s%s) FROM t"
              .formatted(pick("a", "a, b", "(a, b)"), value(1), pick("", " DESC"));
    };
  }

  private String condition(int depth) {
    return switch (random.nextInt(depth == 0 ? 4 : 7)) {
      case 0, 1 -> value(1) + pick(" < ", ">=", " = ", " <> ") + value(1);
      case 2 -> value(1) + pick(" IS NULL", " IS NOT NULL", " NOT IN (1, 2)", " IN (a + 1)");
      case 3 -> value(0) + pick("", " NOT") + " BETWEEN " + value(1) + " AND " + value(0);
      case 4 -> pick("(", "NOT (") + condition(depth - 1) + ")";
      default -> condition(depth - 1) + pick(" AND ", " OR ") + condition(depth - 1);
    };
  }

  private String value(int depth) {
    return switch (random.nextInt(depth == 0 ? 1 : 4)) {
      case 0 -> pick("a", "t.b", "(c)", "m[0].x", "7", "-1", "${n}", "'é%s'", "'${n}'");
      case 1 -> value(depth - 1) + pick(" + ", "+", " * ") + value(depth - 1);
      case 2 -> "(" + value(depth - 1) + ")";
      default -> "coalesce(" + value(depth - 1) + ", " + value(0) + ")";
    };
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
