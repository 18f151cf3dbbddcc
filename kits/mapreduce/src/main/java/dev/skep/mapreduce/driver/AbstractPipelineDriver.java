package dev.skep.mapreduce.driver;

import dev.skep.mapreduce.internal.DriverRun;
import dev.skep.mapreduce.internal.HadoopApi;
import dev.skep.mapreduce.internal.MappedJob;
import dev.skep.mapreduce.internal.Shuffle;
import dev.skep.mapreduce.internal.Split;
import dev.skep.mapreduce.types.Pair;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Tests a chain of jobs, each of which reads the output of the one before. */
public abstract class AbstractPipelineDriver<
        K1, V1, K2, V2, M, R, T extends AbstractPipelineDriver<K1, V1, K2, V2, M, R, T>>
    extends MappingDriver<K1, V1, K2, V2, T> {
  private final List<Pair<M, R>> jobs = new ArrayList<>();

  protected AbstractPipelineDriver(HadoopApi api, List<Pair<M, R>> pipeline) {
    super(api);
    for (Pair<M, R> job : pipeline) {
      add(
          Objects.requireNonNull(
              job, () -> "Job " + (jobs.size() + 1) + " of the pipeline is null"));
    }
  }

  /** Adds a job to the end of the chain. */
  public T withMapReduce(M mapper, R reducer) {
    return withMapReduce(new Pair<>(mapper, reducer));
  }

  public T withMapReduce(Pair<M, R> job) {
    add(job);
    return self();
  }

  public void addMapReduce(M mapper, R reducer) {
    withMapReduce(mapper, reducer);
  }

  public void addMapReduce(Pair<M, R> job) {
    withMapReduce(job);
  }

  public List<Pair<M, R>> getMapReducePipeline() {
    return List.copyOf(jobs);
  }

  @Override
  DriverRun.Tasks tasks() {
    split.requireInput();
    if (jobs.isEmpty()) {
      throw new IllegalStateException(
          "The pipeline has no jobs: call withMapReduce(mapper, reducer)");
    }
    return run -> {
      List<Pair<Object, Object>> pairs = split.pairs();
      int last = jobs.size() - 1;
      for (Pair<M, R> job : jobs.subList(0, last)) {
        pairs = map(run, job, pairs).reduceForNextJob();
      }
      return map(run, jobs.get(last), pairs).reduce().stream().flatMap(List::stream).toList();
    };
  }

  private MappedJob map(DriverRun run, Pair<M, R> job, List<Pair<Object, Object>> pairs)
      throws IOException, InterruptedException {
    Split input = Split.of(job.getFirst(), pairs);
    input.setPath(split.path());
    return MappedJob.map(run, List.of(input), Shuffle.to(job.getSecond()));
  }

  private void add(Pair<M, R> job) {
    Objects.requireNonNull(job.getFirst(), "mapper");
    Objects.requireNonNull(job.getSecond(), "reducer");
    jobs.add(job);
  }
}
