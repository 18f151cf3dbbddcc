package dev.skep.vary.plan;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.io.HiveFileFormatUtils;
import org.apache.hadoop.hive.ql.io.HiveInputFormat;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;

/**
 * Gives each table a chosen number of mappers, however few rows and files it has. Every mapper
 * reads all of the table's files and keeps its share of the rows: of two, each keeps every other
 * row. Public because Hive loads it by name.
 */
@SuppressWarnings({"rawtypes", "unchecked"}) // As in Hive, whose values may also be batches.
public final class SharingInputFormat extends HiveInputFormat<WritableComparable<?>, Writable> {

  @Override
  public InputSplit[] getSplits(JobConf job, int wanted) throws IOException {
    // One mapper can only read files that one kind of record can hold.
    Map<List<String>, List<HiveInputSplit>> alike = new LinkedHashMap<>();
    for (InputSplit split : super.getSplits(job, 1)) {
      HiveInputSplit part = (HiveInputSplit) split;
      Properties table =
          HiveFileFormatUtils.getFromPathRecursively(pathToPartitionInfo, part.getPath(), null)
              .getProperties();
      List<String> kind =
          Stream.concat(
                  Stream.of("name", "serialization.lib", "columns", "columns.types")
                      .map(key -> table.getProperty(key, "")),
                  Stream.of(part.inputFormatClassName()))
              .toList();
      alike.computeIfAbsent(kind, any -> new ArrayList<>()).add(part);
    }
    List<Share> shares = new ArrayList<>();
    alike.forEach(
        (kind, parts) -> {
          // What has no name is an earlier job's output, whose order the statement may have chosen.
          int mappers = kind.get(0).isEmpty() ? 1 : PlanEdits.current().mappers;
          for (int i = 0; i < mappers; i++) {
            shares.add(new Share(parts, i, mappers));
          }
        });
    return shares.toArray(InputSplit[]::new);
  }

  @Override
  public RecordReader getRecordReader(InputSplit split, JobConf job, Reporter reporter)
      throws IOException {
    return new ShareReader((Share) split, job, reporter);
  }

  /** One mapper's share of some files. */
  public static final class Share extends Configured implements InputSplit {
    private final List<HiveInputSplit> parts = new ArrayList<>();
    private int index;
    private int count;

    /** For Hadoop, which then calls {@link #readFields}. */
    public Share() {}

    private Share(List<HiveInputSplit> parts, int index, int count) {
      this.parts.addAll(parts);
      this.index = index;
      this.count = count;
    }

    @Override
    public long getLength() {
      return parts.stream().mapToLong(HiveInputSplit::getLength).sum();
    }

    @Override
    public String[] getLocations() {
      return new String[0];
    }

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeInt(index);
      out.writeInt(count);
      out.writeInt(parts.size());
      for (HiveInputSplit part : parts) {
        part.write(out);
      }
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      index = in.readInt();
      count = in.readInt();
      for (int left = in.readInt(); left > 0; left--) {
        HiveInputSplit part = new HiveInputSplit();
        part.setConf(getConf());
        part.readFields(in);
        parts.add(part);
      }
    }
  }

  private final class ShareReader implements RecordReader<Object, Object> {
    private final Share share;
    private final JobConf job;
    private final Reporter reporter;
    private final Iterator<HiveInputSplit> parts;
    private RecordReader<Object, Object> reader;
    private long rows;

    ShareReader(Share share, JobConf job, Reporter reporter) throws IOException {
      this.share = share;
      this.job = job;
      this.reporter = reporter;
      this.parts = share.parts.iterator();
      this.reader = open(parts.next(), job, reporter);
    }

    @Override
    public boolean next(Object key, Object value) throws IOException {
      while (true) {
        if (reader.next(key, value)) {
          if (value instanceof VectorizedRowBatch batch ? keepOwnRows(batch) : isOwnRow()) {
            return true;
          }
        } else if (parts.hasNext()) {
          reader.close();
          reader = open(parts.next(), job, reporter);
        } else {
          return false;
        }
      }
    }

    private boolean isOwnRow() {
      return rows++ % share.count == share.index;
    }

    private boolean keepOwnRows(VectorizedRowBatch batch) {
      int kept = 0;
      for (int i = 0; i < batch.size; i++) {
        if (isOwnRow()) {
          batch.selected[kept++] = batch.selectedInUse ? batch.selected[i] : i;
        }
      }
      batch.selectedInUse = kept > 0;
      batch.size = kept;
      return kept > 0;
    }

    @Override
    public Object createKey() {
      return reader.createKey();
    }

    @Override
    public Object createValue() {
      return reader.createValue();
    }

    @Override
    public long getPos() throws IOException {
      return reader.getPos();
    }

    @Override
    public float getProgress() throws IOException {
      return reader.getProgress();
    }

    @Override
    public void close() throws IOException {
      reader.close();
    }
  }

  private RecordReader<Object, Object> open(HiveInputSplit part, JobConf job, Reporter reporter)
      throws IOException {
    return super.getRecordReader(part, job, reporter);
  }
}
