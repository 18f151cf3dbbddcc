package dev.skep.mapreduce.internal;

import dev.skep.mapreduce.types.Pair;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;
import org.apache.hadoop.util.Progressable;
import org.apache.hadoop.util.StringUtils;

/** What Hadoop's {@code MultipleOutputs} writes during a run, by the base name of its file. */
final class SideOutputs implements AutoCloseable {
  /** Hadoop creates output formats from their names, so they find their run through a setting. */
  private static final String RUN = "skep.internal.sideOutputs";

  private static final Pattern UNDECLARED =
      Pattern.compile("^(?:Undefined named|Named) output '(\\w+)'(?: not defined)?$");
  private static final Map<Long, SideOutputs> OPEN = new ConcurrentHashMap<>();
  private static final AtomicLong IDS = new AtomicLong();

  private final long id = IDS.incrementAndGet();
  private final Map<String, PairList> files = new ConcurrentHashMap<>();

  private final List<String> unclosed = Collections.synchronizedList(new ArrayList<>());

  private SideOutputs() {}

  static SideOutputs open() {
    var outputs = new SideOutputs();
    OPEN.put(outputs.id, outputs);
    return outputs;
  }

  /** Captures the side outputs of the tasks that get their settings from {@code conf}. */
  void attachTo(Configuration conf) {
    conf.setLong(RUN, id);
  }

  /** Adds names to the list that {@code setting} holds, and returns the whole list. */
  static Set<String> declare(Configuration conf, String setting, Set<String> names) {
    Set<String> all = new LinkedHashSet<>(StringUtils.getStringCollection(conf.get(setting), " "));
    all.addAll(names);
    conf.set(setting, String.join(" ", all));
    return all;
  }

  /** Gives the named output whose settings start with {@code prefix} another format. */
  static void redirect(Configuration conf, String prefix, String format) {
    conf.set(prefix + ".format", format);
    conf.setIfUnset(prefix + ".key", Object.class.getName());
    conf.setIfUnset(prefix + ".value", Object.class.getName());
  }

  /** Turns Hadoop's refusal of an unknown named output into the unexpected output that it is. */
  static void failIfUndeclared(IllegalArgumentException refusal) {
    Matcher name = UNDECLARED.matcher(String.valueOf(refusal.getMessage()));
    if (name.find()) {
      throw new AssertionError(
          """
          A task wrote to the named output '%1$s', which the test neither expects nor declares: \
          call withMultiOutput("%1$s", key, value), or MultipleOutputs.addNamedOutput\
          """
              .formatted(name.group(1)),
          refusal);
    }
  }

  /** Returns the pairs of each file, or fails if a task has left one open. */
  Map<String, List<Pair<Object, Object>>> finish() {
    if (!unclosed.isEmpty()) {
      throw new AssertionError(
          """
          A task left the output '%s' open, so a cluster would lose the end of the file: \
          call MultipleOutputs.close() when the task ends\
          """
              .formatted(unclosed.get(0)));
    }
    Map<String, List<Pair<Object, Object>>> pairs = new TreeMap<>();
    files.forEach((name, file) -> pairs.put(name, file.finish()));
    return pairs;
  }

  @Override
  public void close() {
    OPEN.remove(id);
  }

  private static SideOutputs of(Configuration conf) {
    return Objects.requireNonNull(OPEN.get(conf.getLong(RUN, 0)), "The run has ended");
  }

  private PairList openFile(Configuration conf, String name) {
    unclosed.add(name);
    return files.computeIfAbsent(name, unused -> new PairList(conf));
  }

  /** Captures the files of {@code mapreduce.lib.output.MultipleOutputs}. */
  static final class NewFormat extends NullOutputFormat<Object, Object> {
    @Override
    public RecordWriter<Object, Object> getRecordWriter(TaskAttemptContext context) {
      Configuration conf = context.getConfiguration();
      String name = conf.get("mapreduce.output.basename", "part");
      SideOutputs run = of(conf);
      return NewApi.writer(run.openFile(conf, name), () -> run.unclosed.remove(name));
    }
  }

  /** Captures the files of {@code mapred.lib.MultipleOutputs}. */
  static final class OldFormat
      extends org.apache.hadoop.mapred.lib.NullOutputFormat<Object, Object> {
    @Override
    public org.apache.hadoop.mapred.RecordWriter<Object, Object> getRecordWriter(
        FileSystem fs, JobConf conf, String fileName, Progressable progress) {
      String name = fileName.replaceFirst("-[mr]-\\d+$", "");
      SideOutputs run = of(conf);
      PairList file = run.openFile(conf, name);
      return new org.apache.hadoop.mapred.RecordWriter<>() {
        @Override
        public void write(Object key, Object value) {
          file.collect(key, value);
        }

        @Override
        public void close(Reporter reporter) {
          run.unclosed.remove(name);
        }
      };
    }
  }
}
