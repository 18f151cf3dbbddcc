package dev.skep.hadoop.internal.job;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.mapred.IndexRecord;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputFile;
import org.apache.hadoop.mapred.MapTask;
import org.apache.hadoop.mapred.Merger;
import org.apache.hadoop.mapred.Merger.Segment;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.mapred.ShuffleConsumerPlugin;
import org.apache.hadoop.mapreduce.TaskType;

/** Merges the maps' outputs where they lie. Hadoop's shuffle copies them, on several threads. */
public final class LocalShuffle<K, V> implements ShuffleConsumerPlugin<K, V> {
  /** More outputs than this are merged in several passes. */
  private static final int MAX_OPEN_FILES = 100;

  private Closeable open = () -> {};

  @SuppressWarnings("NullAway.Init") // Hadoop calls init() first.
  private Context<K, V> context;

  @Override
  public void init(Context<K, V> context) {
    this.context = context;
  }

  @Override
  @SuppressWarnings("unchecked") // JobConf knows the key and value types only as classes.
  public RawKeyValueIterator run() throws IOException {
    JobConf conf = context.getJobConf();
    FileSystem fs = ((LocalFileSystem) context.getLocalFS()).getRaw();
    List<Segment<K, V>> segments = new ArrayList<>();
    for (MapOutputFile output : context.getLocalMapFiles().values()) {
      segments.add(segment(output, fs));
    }
    context.getCopyPhase().complete();
    RawKeyValueIterator records =
        Merger.merge(
            conf,
            fs,
            (Class<K>) conf.getMapOutputKeyClass(),
            (Class<V>) conf.getMapOutputValueClass(),
            context.getCodec(),
            segments,
            MAX_OPEN_FILES,
            new Path("merge"),
            (RawComparator<K>) conf.getOutputKeyComparator(),
            context.getReporter(),
            /* sortSegments= */ false,
            context.getSpilledRecordsCounter(),
            null,
            context.getMergePhase(),
            TaskType.REDUCE);
    open = records::close;
    JobThread.closeAtEnd(open);
    return records;
  }

  @Override
  public void close() {
    IOUtils.closeStream(open);
  }

  private Segment<K, V> segment(MapOutputFile output, FileSystem fs) throws IOException {
    JobConf conf = context.getJobConf();
    IndexRecord index;
    // Hadoop's reader of this file, SpillRecord, fails on a folder with a space in its name.
    try (FSDataInputStream in = fs.open(output.getOutputIndexFile())) {
      long partition = context.getReduceId().getTaskID().getId();
      in.seek(partition * MapTask.MAP_OUTPUT_INDEX_RECORD_LENGTH);
      index = new IndexRecord(in.readLong(), in.readLong(), in.readLong());
    }
    context.getShuffledMapsCounter().increment(1);
    context.getMergedMapOutputsCounter().increment(1);
    context.getReduceShuffleBytes().increment(index.partLength);
    return new Segment<>(
        conf,
        fs,
        output.getOutputFile(),
        index.startOffset,
        index.partLength,
        context.getCodec(),
        /* preserve= */ true);
  }
}
