package example;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.StringTokenizer;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;

/** Writes each word with a count of one, except the stop words in the job's cache files. */
public class WordCountMapper extends Mapper<LongWritable, Text, Text, IntWritable> {
  public enum Words {
    SKIPPED
  }

  private static final IntWritable ONE = new IntWritable(1);

  private final Set<String> stopWords = new HashSet<>();
  private final Text word = new Text();

  @Override
  protected void setup(Context context) throws IOException {
    if (context.getCacheFiles() != null) {
      for (URI file : context.getCacheFiles()) {
        stopWords.addAll(Files.readAllLines(Path.of(file.getPath())));
      }
    }
  }

  @Override
  protected void map(LongWritable offset, Text line, Context context)
      throws IOException, InterruptedException {
    for (var words = new StringTokenizer(line.toString()); words.hasMoreTokens(); ) {
      word.set(words.nextToken());
      if (stopWords.contains(word.toString())) {
        context.getCounter(Words.SKIPPED).increment(1);
      } else {
        context.write(word, ONE);
      }
    }
  }
}
