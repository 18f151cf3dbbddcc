package dev.skep.samples.pig;

import static dev.skep.table.TableAssert.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.skep.pig.PigTest;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class BestFilmsTest {

  private static PigTest bestFilms() throws IOException {
    return new PigTest(
        "src/test/pig/best_films.pig", null, new String[] {"src/test/pig/best_films.params"});
  }

  @Test
  void averagesTheRatingsOfRecentFilms() throws Exception {
    assertThat(bestFilms().getTable("best"))
        .hasRowsInOrder(
            """
            title                | stars | votes
            A Map of Small Rains | 4.75  | 4
            The Paper Lighthouse | 3.5   | 2
            """);
  }

  @Test
  void describesTheResult() throws Exception {
    assertEquals(
        "(title: chararray,stars: double,votes: long)",
        bestFilms().getAliasToSchemaMap().get("best"));
  }

  @Test
  void storesTheReport() throws Exception {
    PigTest test = bestFilms();
    test.unoverride("STORE");
    test.runScript();

    assertEquals(
        List.of("A Map of Small Rains;4.75;4", "The Paper Lighthouse;3.5;2"),
        PigTest.getCluster().readLines("hdfs://prod/reports/best_films"));
  }
}
