package dev.skep.mapreduce;

import static dev.skep.mapreduce.Jobs.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.mapreduce.types.Pair;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Reducer;
import org.junit.jupiter.api.Test;

class ReduceDriverTest {
  private final ReduceDriver<Text, Text, Text, Text> driver =
      ReduceDriver.newReduceDriver(new Hoarder());

  /** Keeps its values without copying them. */
  static class Hoarder extends Reducer<Text, Text, Text, Text> {
    @Override
    protected void reduce(Text key, Iterable<Text> values, Context context)
        throws IOException, InterruptedException {
      List<Text> kept = new ArrayList<>();
      values.forEach(kept::add);
      context.write(key, text(kept.toString()));
    }
  }

  @Test
  void refillsOneValueAsHadoopDoes() throws IOException {
    assertThat(driver.withInput(text("k"), List.of(text("a"), text("b"))).run())
        .hasToString("[(k, [b, b])]");
  }

  @Test
  void callsTheReducerOnceForEachInputInTheOrderGiven() throws IOException {
    driver
        .withInput(text("z"), List.of(text("1")))
        .withInput(text("z"), List.of(text("2")))
        .withInputKey(text("a"))
        .withInputValue(text("3"));

    assertThat(driver.run()).hasToString("[(z, [1]), (z, [2]), (a, [3])]");
  }

  @Test
  void movesTheKeyAlongWithTheValuesOfAFedGroup() throws IOException {
    var feeder = new ReduceFeeder<Text, Text>(driver.getConfiguration());
    var pairs =
        List.of(
            new Pair<>(text("b1"), text("x")),
            new Pair<>(text("a2"), text("y")),
            new Pair<>(text("a1"), text("z")));
    driver
        .withReducer(new Reducer<>())
        .withAllElements(
            feeder.sortAndGroup(pairs, null, Comparator.comparing(key -> key.charAt(0))));

    assertThat(driver.run()).hasToString("[(a1, z), (a2, y), (b1, x)]");
  }

  @Test
  void refusesAKeyWithoutValues() {
    assertThatThrownBy(() -> driver.withInput(text("k"), List.of()))
        .hasMessage("Hadoop never calls a reducer without values: give one");
  }
}
