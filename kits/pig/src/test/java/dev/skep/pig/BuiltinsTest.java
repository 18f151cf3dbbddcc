package dev.skep.pig;

import static dev.skep.pig.Scripts.overNumbers;
import static dev.skep.pig.Scripts.rows;

import org.apache.pig.EvalFunc;
import org.apache.pig.builtin.MonitoredUDF;
import org.apache.pig.data.Tuple;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Pig's operators, functions and loaders find what they need on our class path and launcher. */
public class BuiltinsTest {

  @MonitoredUDF
  public static class Monitored extends EvalFunc<Integer> {
    @Override
    public Integer exec(Tuple input) {
      return 7;
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          c = FILTER a BY n > 2; b = JOIN a BY n, c BY n USING 'replicated';               | (3,3)
          c = FILTER a BY n > 2; b = JOIN a BY n, c BY n USING 'skewed';                   | (3,3)
          c = ORDER a BY n; d = ORDER a BY n; b = JOIN c BY n, d BY n USING 'merge';       | (1,1) (2,2) (3,3)
          c = FILTER a BY n > 2; b = JOIN a BY n LEFT, c BY n PARALLEL 2;                  | (1,) (2,) (3,3)
          c = FILTER a BY n > 2; b = CROSS a, c;                                           | (1,3) (2,3) (3,3)
          c = ORDER a BY n DESC PARALLEL 2; b = LIMIT c 2;                                 | (3) (2)
          b = RANK a BY n DESC;                                                            | (1,3) (2,2) (3,1)
          c = CUBE a BY CUBE(n); b = FOREACH c GENERATE COUNT_STAR(cube);                  | (1) (1) (1) (3)
          g = GROUP a ALL; m = FOREACH g GENERATE MAX(a.n) AS n; b = FILTER a BY n == m.n; | (3)
          c = LIMIT a 2; u = UNION a, c; b = DISTINCT u;                                                  | (1) (2) (3)
          g = GROUP a ALL; b = FOREACH g { s = ORDER a BY n DESC; GENERATE BagToString(s), TOP(1, 0, a); } | (3_2_1,{(3)})
          b = FILTER a BY (chararray) n MATCHES '[12]+';                                   | (1) (2)
          b = STREAM a THROUGH `sort -r`;                                                  | (1) (2) (3)
          c = LIMIT a 1; b = FOREACH c GENERATE GetYear(ToDate('2024-02-29')), SPRINTF('%03d', n); | (2024,001)
          c = LIMIT a 1; b = FOREACH c GENERATE dev.skep.pig.BuiltinsTest\\$Monitored(n);   | (7)
          DEFINE hex InvokeForString('java.lang.Integer.toBinaryString', 'int'); b = FOREACH a GENERATE hex(n); | (1) (10) (11)
          """)
  void runs(String statements, String expected) throws Exception {
    overNumbers(statements).assertOutputAnyOrder("b", expected.split(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          out     | PigStorage(',', '-schema') | PigStorage(',')
          out.bz2 | PigStorage()               | PigStorage() AS (n:int, s:chararray)
          out     | JsonStorage()              | JsonLoader()
          out     | BinStorage()               | BinStorage() AS (n:int, s:chararray)
          out     | AvroStorage()              | AvroStorage()
          """)
  void loadsWhatItStored(String location, String storer, String loader) throws Exception {
    PigTest test =
        overNumbers(
            """
            b = FOREACH a GENERATE n, CONCAT('s', (chararray) n) AS s;
            STORE b INTO '%s' USING %s;
            exec
            c = LOAD '%s' USING %s;
            d = FOREACH c GENERATE s;
            """
                .formatted(location, storer, location, loader));
    test.unoverride("STORE");
    test.assertOutput("d", rows("(s1)", "(s2)", "(s3)"));
  }
}
