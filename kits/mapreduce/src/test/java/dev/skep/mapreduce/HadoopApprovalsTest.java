package dev.skep.mapreduce;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.map.InverseMapper;
import org.junit.jupiter.api.Test;

class HadoopApprovalsTest {
  @Test
  void mapping() throws IOException {
    HadoopApprovals.verifyMapping(new Jobs.WordCountMapper(), 0, "cat cat dog");
  }

  @Test
  void reducing() throws IOException {
    HadoopApprovals.verifyReducer(new Jobs.WordCountReducer(), "cat", 1, 2, 3);
  }

  @Test
  void wrappers() throws IOException {
    HadoopApprovals.verifyMapReduce(
        new MapperWrapper<>(
            new InverseMapper<>(),
            DoubleWritable.class,
            Text.class,
            Text.class,
            DoubleWritable.class),
        new ReducerWrapper<>(
            new Reducer<>(), Text.class, DoubleWritable.class, Text.class, DoubleWritable.class),
        7,
        "cat");
  }

  @Test
  void namesBothTypesOfAValueThatDoesNotFit() {
    assertThatThrownBy(
            () -> HadoopApprovals.verifyReducer(new Jobs.WordCountReducer(), "cat", "one"))
        .hasMessage(
            "Cannot wrap the java.lang.String 'one' into org.apache.hadoop.io.IntWritable, the"
                + " value of WordCountReducer: pass a value of that type");
  }
}
