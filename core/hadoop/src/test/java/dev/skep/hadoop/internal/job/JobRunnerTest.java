package dev.skep.hadoop.internal.job;

import static dev.skep.hadoop.internal.TestSandbox.path;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.hadoop.internal.TestSandbox;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobStatus.State;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskCompletionEvent;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class JobRunnerTest {
  private TestSandbox sandbox;

  @BeforeEach
  void open() throws IOException {
    sandbox = TestSandbox.open(false);
    sandbox.write(sandbox.folder().resolve("in/words"), "cat dog cat");
  }

  @AfterEach
  void close() throws IOException {
    sandbox.close();
  }

  @Test
  void aJobHasEndedWhenItIsSubmittedAndLeavesNothingBehind() throws Exception {
    Job job = WordCount.job(sandbox, WordCount.class);
    job.setJarByClass(Job.class);
    String jar = job.getJar();

    job.submit();

    assertThat(job.isSuccessful()).isTrue();
    assertThat(output()).isEqualTo("cat\t2\ndog\t1\n");
    assertThat(job.getJar()).isEqualTo(jar);
    assertThat(job.getTaskReports(TaskType.REDUCE)).hasSize(1);
    assertThat(sandbox.work().resolve("jobs")).isEmptyDirectory();
    assertJobThreadsEnd();
  }

  @Test
  void aJobReadsAndWritesClusterPaths() throws Exception {
    sandbox.write("s3a://bucket/in/words", "ant ant");
    Job job = WordCount.job(sandbox, WordCount.class);
    FileInputFormat.setInputPaths(job, "s3a://bucket/in");
    FileOutputFormat.setOutputPath(job, path("hdfs://prod.invalid/out"));

    job.submit();

    assertThat(sandbox.read("hdfs://prod.invalid/out/part-r-00000")).isEqualTo("ant\t2\n");
  }

  @Test
  void moreMapsThanCanBeOpenAreMergedInPasses() throws Exception {
    for (int i = 0; i < 110; i++) {
      sandbox.write(sandbox.folder().resolve("in/" + i), "dog");
    }

    WordCount.job(sandbox, WordCount.class).submit();

    assertThat(output()).isEqualTo("cat\t2\ndog\t111\n");
  }

  @Test
  void theStockRunnerCopesWithASpaceInItsFolder() throws Exception {
    try (TestSandbox stock = TestSandbox.open(true, "skep test")) {
      stock.write(stock.folder().resolve("in/words"), "cat");

      assertThat(WordCount.job(stock, WordCount.class).waitForCompletion(false)).isTrue();
    }
  }

  static class Overflowing extends Reducer<Text, LongWritable, Text, LongWritable> {
    @Override
    protected void reduce(
        Text key,
        Iterable<LongWritable> values,
        Reducer<Text, LongWritable, Text, LongWritable>.Context context) {
      throw new StackOverflowError("too deep for " + key);
    }
  }

  @Test
  void anErrorInATaskFailsTheJobAndIsReported() throws Exception {
    Job job = WordCount.job(sandbox, WordCount.class);
    job.setReducerClass(Overflowing.class);

    job.submit();

    assertThat(job.getJobState()).isEqualTo(State.FAILED);
    assertThat(job.getStatus().getFailureInfo()).contains("too deep for cat");
    TaskCompletionEvent failed = job.getTaskCompletionEvents(1, 10)[0];
    assertThat(job.getTaskDiagnostics(failed.getTaskAttemptId())[0]).contains("too deep for cat");
    assertThat(sandbox.lease().takeTaskFailure()).containsInstanceOf(StackOverflowError.class);
    assertThat(sandbox.lease().takeTaskFailure()).isEmpty();
    assertThat(sandbox.folder().resolve("out")).isEmptyDirectory();
    assertJobThreadsEnd();
  }

  /** Ignores interrupts until it is let go, then tries to write. */
  static class Stubborn extends WordCount {
    static final Semaphore STARTED = new Semaphore(0);
    static final Semaphore LET_GO = new Semaphore(0);
    static final CompletableFuture<Boolean> WROTE = new CompletableFuture<>();

    @Override
    protected void setup(Context context) {
      STARTED.release();
      LET_GO.acquireUninterruptibly();
      try {
        WROTE.complete(FileSystem.get(context.getConfiguration()).mkdirs(path("/skep-late")));
      } catch (IOException e) {
        WROTE.complete(false);
      }
    }
  }

  @Test
  void closingTheLeaseAbandonsATaskThatWillNotStop() throws Exception {
    Job job = WordCount.job(sandbox, Stubborn.class);
    FutureTask<Boolean> submitter = new FutureTask<>(() -> job.waitForCompletion(false));
    new Thread(submitter).start();
    Stubborn.STARTED.acquire();

    sandbox.lease().close();

    assertThat(submitter.get()).isFalse();
    assertThat(job.getJobState()).isEqualTo(State.KILLED);
    try (TestSandbox next = TestSandbox.open(false)) {
      next.write(next.folder().resolve("in/words"), "cat");
      assertThat(WordCount.job(next, WordCount.class).waitForCompletion(false)).isTrue();
    }
    Stubborn.LET_GO.release();
    assertThat(Stubborn.WROTE.get()).isFalse();
    assertJobThreadsEnd();
  }

  static class Sleeping extends WordCount {
    static final Semaphore STARTED = new Semaphore(0);

    @Override
    protected void setup(Context context) throws InterruptedException {
      STARTED.release();
      Thread.sleep(Long.MAX_VALUE);
    }
  }

  @Test
  void interruptingTheSubmitterKillsTheJob() throws Exception {
    Job job = WordCount.job(sandbox, Sleeping.class);
    FutureTask<Boolean> submitter = new FutureTask<>(() -> job.waitForCompletion(false));
    Thread thread = new Thread(submitter);
    thread.start();
    Sleeping.STARTED.acquire();

    thread.interrupt();

    assertThatThrownBy(submitter::get).hasCauseInstanceOf(InterruptedException.class);
    assertJobThreadsEnd();
    assertThat(sandbox.folder().resolve("out")).isEmptyDirectory();
  }

  static class CacheReader extends WordCount {
    @Override
    @SuppressWarnings("deprecation") // Old jobs still ask for their local cache files.
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      var conf = context.getConfiguration();
      try (var resource = conf.getClassLoader().getResourceAsStream("skep-resource")) {
        String words =
            String.join(
                " ",
                Files.readString(Path.of("skep-lookup")),
                Files.readString(Path.of("skep-archive/inner/entry")),
                new String(resource.readAllBytes(), UTF_8),
                context.getLocalCacheFiles()[0].getName(),
                conf.get("empty", "unset"));
        super.map(offset, new Text(words), context);
      }
    }
  }

  @Test
  void tasksSeeCacheFilesArchivesAndJarsAsOnACluster() throws Exception {
    Path jar = sandbox.folder().resolve("lib.jar");
    try (var zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      zip.putNextEntry(new ZipEntry("skep-resource"));
      zip.write("jar".getBytes(UTF_8));
    }
    Path archive = sandbox.folder().resolve("files.tgz");
    try (var tar =
        new TarArchiveOutputStream(new GZIPOutputStream(Files.newOutputStream(archive)))) {
      TarArchiveEntry entry = new TarArchiveEntry("inner/entry");
      entry.setSize(7);
      tar.putArchiveEntry(entry);
      tar.write("archive".getBytes(UTF_8));
      tar.closeArchiveEntry();
    }
    sandbox.write("hdfs://prod.invalid/lookup.txt", "file");
    Job job = WordCount.job(sandbox, CacheReader.class);
    job.addCacheFile(URI.create("hdfs://prod.invalid/lookup.txt#skep-lookup"));
    job.addCacheArchive(URI.create(archive.toUri() + "#skep-archive"));
    job.getConfiguration().set("tmpjars", jar.toUri().toString());
    job.getConfiguration().set("empty", "");

    job.submit();

    assertThat(sandbox.lease().takeTaskFailure()).isEmpty();
    assertThat(output()).isEqualTo("archive\t1\nfile\t1\njar\t1\nlookup.txt\t1\nunset\t1\n");
    assertThat(Files.exists(Path.of("skep-lookup"), NOFOLLOW_LINKS)).isFalse();
    assertThat(Files.exists(Path.of("skep-archive"), NOFOLLOW_LINKS)).isFalse();
  }

  private String output() throws IOException {
    return sandbox.read(sandbox.folder().resolve("out/part-r-00000"));
  }

  private static void assertJobThreadsEnd() throws InterruptedException {
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (thread.getName().matches("skep-.*|communication thread|SpillThread")) {
        SECONDS.timedJoin(thread, 10);
        assertThat(thread.isAlive()).as(thread.getName()).isFalse();
      }
    }
  }
}
