package dev.skep.mapreduce;

import static dev.skep.mapreduce.Jobs.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.hadoop.internal.LocalHadoop;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SideFilesTest {
  private final MapDriver<Text, Text, Text, Text> driver =
      MapDriver.<Text, Text, Text, Text>newMapDriver().withInput(text("k"), text("v"));

  static class Splitter extends Mapper<Text, Text, Text, Text> {
    @Override
    protected void map(Text key, Text value, Context context)
        throws IOException, InterruptedException {
      var outputs = new MultipleOutputs<>(context);
      outputs.write("errors", NullWritable.get(), value);
      outputs.write("errors", key, value, "2024/errors");
      outputs.write(key, value, "copies/all");
      outputs.close();
    }
  }

  /** Writes the name and the text of each local cache file, and of each file in an archive. */
  static class CacheReader extends Mapper<Text, Text, Text, Text> {
    @Override
    protected void map(Text key, Text value, Context context)
        throws IOException, InterruptedException {
      Configuration conf = context.getConfiguration();
      for (String file : conf.getStringCollection(MRJobConfig.CACHE_LOCALFILES)) {
        write(java.nio.file.Path.of(file), context);
      }
      for (String archive : conf.getStringCollection(MRJobConfig.CACHE_LOCALARCHIVES)) {
        write(java.nio.file.Path.of(archive, "inner.txt"), context);
      }
    }

    private static void write(java.nio.file.Path file, Context context)
        throws IOException, InterruptedException {
      context.write(text(file.getFileName().toString()), text(Files.readString(file)));
    }
  }

  @Test
  void capturesEachFileOfMultipleOutputs() throws IOException {
    driver
        .withMapper(new Splitter())
        .withMultiOutput("errors", NullWritable.get(), text("v"))
        .withMultiOutput("errors", text("k"), text("v"), "2024/errors")
        .withPathOutput(text("k"), text("v"), "copies/all")
        .runTest();
  }

  @Test
  void failsOnAFileThatIsMissingOrUnexpected() {
    driver
        .withMapper(new Splitter())
        .withMultiOutput("errors", NullWritable.get(), text("v"))
        .withMultiOutput("audit", text("k"), text("v"));

    assertThatThrownBy(driver::runTest)
        .hasMessageContainingAll("output 'audit'", "output '2024/errors'", "output 'copies/all'")
        .hasMessageNotContaining("output 'errors'");
  }

  @Test
  void saysHowToDeclareANamedOutput() {
    assertThatThrownBy(driver.withMapper(new Splitter())::runTest)
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("withMultiOutput(\"errors\", key, value)");
  }

  @Test
  void localizesResourcesFilesAndArchives(@TempDir java.nio.file.Path folder) throws IOException {
    var odd = Files.writeString(folder.resolve("100% a, b.txt"), "odd");
    var zip = folder.resolve("more.zip");
    try (var out = new ZipOutputStream(Files.newOutputStream(zip))) {
      out.putNextEntry(new ZipEntry("inner.txt"));
      out.write("zipped".getBytes(UTF_8));
    }
    driver
        .withMapper(new CacheReader())
        .withCacheFile("stop-words.txt")
        .withCacheFile(odd + "#link")
        .withCacheArchive(zip.toUri());

    assertThat(driver.run())
        .hasToString("[(stop-words.txt, the\na\n), (link, odd), (inner.txt, zipped)]");
  }

  @Test
  void namesAMissingCacheFile() {
    assertThatThrownBy(driver.withMapper(new CacheReader()).withCacheFile("nowhere.txt")::run)
        .isInstanceOf(FileNotFoundException.class)
        .hasMessageStartingWith("The cache file nowhere.txt is neither at");
  }

  @Test
  void keepsClusterPathsInAFolderThatGoesWithTheRun() throws IOException {
    driver.withMapper(
        new Mapper<>() {
          @Override
          protected void map(Text key, Text value, Context context)
              throws IOException, InterruptedException {
            Configuration conf = context.getConfiguration();
            var marker = new Path("hdfs:///marker");
            marker.getFileSystem(conf).create(marker).close();
            var file = LocalHadoop.localFile(conf, "hdfs:///marker");
            assertThat(file).exists();
            context.write(key, text(file.toString()));
          }
        });

    assertThat(java.nio.file.Path.of(driver.run().get(0).getSecond().toString())).doesNotExist();
  }
}
