package dev.skep.mapreduce.internal;

import static dev.skep.mapreduce.Jobs.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Random;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.junit.jupiter.api.Test;

class WritableWrappingTest {
  @Test
  void wrapsANumberThatFits() {
    assertThat(WritableWrapping.wrap(7, LongWritable.class, "key")).isEqualTo(new LongWritable(7));
    assertThat(WritableWrapping.wrap(7.0, IntWritable.class, "key")).isEqualTo(new IntWritable(7));
    assertThat(WritableWrapping.wrap(0.1, FloatWritable.class, "key"))
        .isEqualTo(new FloatWritable(0.1f));
    assertThat(WritableWrapping.wrap(Double.NaN, DoubleWritable.class, "key"))
        .isInstanceOf(DoubleWritable.class)
        .hasToString("NaN");
  }

  @Test
  void givesAValueItsOwnKindWhereAnyWillDo() {
    assertThat(WritableWrapping.wrap("a", Object.class, "key")).isEqualTo(text("a"));
    assertThat(WritableWrapping.wrap(1L, Writable.class, "key")).isEqualTo(new LongWritable(1));
    assertThat(WritableWrapping.wrap(null, NullWritable.class, "key")).isSameAs(NullWritable.get());
  }

  @Test
  void wrapsALongIntoAnIntExactlyWhenItFits() {
    var random = new Random(6);
    for (int i = 0; i < 500; i++) {
      long number = random.nextLong() >> random.nextInt(64);
      if (number == (int) number) {
        assertThat(WritableWrapping.wrap(number, IntWritable.class, "key"))
            .isEqualTo(new IntWritable((int) number));
      } else {
        assertRefused(number, IntWritable.class);
      }
    }
  }

  @Test
  void neverRoundsOrParses() {
    assertRefused(1.5, LongWritable.class);
    assertRefused(16_777_217, FloatWritable.class);
    assertRefused(1e300, FloatWritable.class);
    assertRefused("1", IntWritable.class);
    assertRefused(1, Text.class);
    assertRefused(new IntWritable(1), LongWritable.class);
  }

  private static void assertRefused(Object value, Class<?> type) {
    assertThatThrownBy(() -> WritableWrapping.wrap(value, type, "key"))
        .hasMessageContainingAll(value.getClass().getName(), type.getName());
  }
}
