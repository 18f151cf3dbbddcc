package dev.skep.mapreduce;

import static dev.skep.mapreduce.Jobs.count;
import static dev.skep.mapreduce.Jobs.line;
import static dev.skep.mapreduce.Jobs.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.junit.jupiter.api.Test;

class MapDriverTest {
  private final MapDriver<LongWritable, Text, Text, IntWritable> words =
      MapDriver.newMapDriver(new Jobs.WordCountMapper());
  private final MapDriver<Object, Object, Object, Object> identity =
      MapDriver.newMapDriver(new Mapper<>());

  @Test
  void keepsEachPairOfAMapperThatReusesItsKey() throws IOException {
    assertThat(words.withInput(line("cat dog")).run())
        .containsExactly(count("cat", 1), count("dog", 1));
  }

  @Test
  void refillsOneValueAsARecordReaderDoes() throws IOException {
    List<Object> kept = new ArrayList<>();
    identity
        .withMapper(
            new Mapper<>() {
              @Override
              protected void map(Object key, Object value, Context context) {
                kept.add(value);
              }
            })
        .withInput(text("k"), text("first"))
        .withInput(text("k"), text("last"))
        .runTest();

    assertThat(kept).containsExactly(text("last"), text("last"));
  }

  @Test
  void givesTheMapperItsFileAndACopyOfTheSettings() throws IOException {
    identity.getConfiguration().set("colour", "red");
    identity
        .withMapper(
            new Mapper<>() {
              @Override
              protected void map(Object key, Object value, Context context)
                  throws IOException, InterruptedException {
                context.write(
                    ((FileSplit) context.getInputSplit()).getPath().getName(),
                    context.getConfiguration().get("colour"));
                context.getConfiguration().set("colour", "blue");
              }
            })
        .withMapInputPath(new Path("/logs/a.log"))
        .withInput(text("k"), text("v"))
        .withOutput("a.log", "red")
        .runTest();

    assertThat(identity.getConfiguration().get("colour")).isEqualTo("red");
    assertThat(MapDriver.newMapDriver().getConfiguration().get("colour")).isNull();
  }

  @Test
  void letsTheMappersExceptionThrough() {
    var failure = new IOException("bad line");
    identity
        .withMapper(
            new Mapper<>() {
              @Override
              protected void map(Object key, Object value, Context context) throws IOException {
                throw failure;
              }
            })
        .withInput(text("k"), text("v"));

    assertThatThrownBy(identity::run).isSameAs(failure);
  }

  @Test
  void readsTheOutputBackFromFiles() throws IOException {
    identity
        .withOutputFormat(TextOutputFormat.class, TextInputFormat.class)
        .withInput(text("a"), text("1"))
        .withInput(null, text("2"));

    assertThat(identity.run()).hasToString("[(0, a\t1), (4, 2)]");
  }

  @Test
  void takesTheClassesOfASequenceFileFromTheOutput() throws IOException {
    words
        .withOutputFormat(SequenceFileOutputFormat.class, SequenceFileInputFormat.class)
        .withInput(line("cat"));

    assertThat(words.run()).containsExactly(count("cat", 1));
  }

  @Test
  void usesASerializationAddedAfterTheFirstInput() throws IOException {
    identity.withInput(text("k"), text("v"));
    var list = new ArrayList<>(List.of(1));
    assertThatThrownBy(() -> identity.withInput(text("k"), list))
        .hasMessageContaining("no serialization for java.util.ArrayList");

    Configuration conf = identity.getConfiguration();
    conf.setStrings(
        "io.serializations",
        conf.get("io.serializations"),
        "org.apache.hadoop.io.serializer.JavaSerialization");

    assertThat(identity.withInput(text("k"), list).run()).hasToString("[(k, v), (k, [1])]");
  }

  @Test
  void saysWhatIsMissing() throws IOException {
    assertThatThrownBy(words::run)
        .hasMessage("The mapper has nothing to read: call withInput(key, value)");
    assertThatThrownBy(MapDriver.newMapDriver().withInput(1, 2)::run)
        .hasMessage("The driver has no mapper: call withMapper(mapper)");
    assertThatThrownBy(identity.withInputKey(1)::run).hasMessageContaining("call both");
    assertThatThrownBy(
            () -> words.withOutputFormat(org.apache.hadoop.mapred.TextOutputFormat.class))
        .hasMessageContaining("needs an org.apache.hadoop.mapreduce.OutputFormat");

    words.withInput(line("cat")).run();
    assertThatThrownBy(words::run).hasMessageStartingWith("This driver has run already");
  }
}
