package dev.skep.pig.internal.engine;

import dev.skep.hadoop.internal.Lease;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.jobcontrol.JobControl;
import org.apache.hadoop.mapreduce.Job;
import org.apache.pig.backend.executionengine.ExecException;
import org.apache.pig.backend.hadoop.datastorage.ConfigurationUtil;
import org.apache.pig.backend.hadoop.executionengine.Launcher;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.JobControlCompiler;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.MapReduceLauncher;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.plans.MROperPlan;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.plans.PhysicalPlan;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POStore;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.util.PlanHelper;
import org.apache.pig.impl.PigContext;
import org.apache.pig.impl.util.UDFContext;
import org.apache.pig.tools.pigstats.EmptyPigStats;
import org.apache.pig.tools.pigstats.PigStats;

/**
 * Runs the jobs that Pig compiles, one after the other, and stops at the first that fails. Pig's
 * own launcher hands them to a polling thread, and keeps a failed task's exception to itself.
 */
final class DirectLauncher extends Launcher {
  /** Shared, because each instance adds a shutdown hook that keeps it alive. */
  private static final MapReduceLauncher COMPILER = new MapReduceLauncher();

  @Override
  public PigStats launchPig(PhysicalPlan physical, String group, PigContext pig) throws Exception {
    // The compiler may turn this store into a temporary one, and put another after it.
    POStore result = PlanHelper.getPhysicalOperators(physical, POStore.class).get(0);
    String location = result.getSFile().getFileName();
    MROperPlan plan = COMPILER.compile(physical, pig);
    Configuration conf = ConfigurationUtil.toConfiguration(pig.getProperties());
    conf.setLong("pig.script.submitted.timestamp", System.currentTimeMillis());
    JobControlCompiler compiler = new JobControlCompiler(pig, conf);
    while (plan.size() > 0) {
      conf.setLong("pig.job.submitted.timestamp", System.currentTimeMillis());
      JobControl ready = compiler.compile(plan, group);
      if (ready == null) {
        throw new ExecException(
            "A MAPREDUCE or NATIVE statement runs a jar as a program, which cannot be done inside a"
                + " test. Override its alias.");
      }
      for (var job : ready.getWaitingJobs()) {
        run(job.getJob(), compiler.getStores(job));
        for (POStore store : compiler.getStores(job)) {
          result = store.getSFile().getFileName().equals(location) ? store : result;
        }
      }
      compiler.updateMROpPlan(List.of());
    }
    compiler.reset();
    return PigStats.start(new EmptyPigStats(pig, result));
  }

  private static void run(Job job, List<POStore> stores) throws Exception {
    // Submitting makes the thread's UDFContext that of a task; later jobs need the front end's.
    UDFContext frontEnd = UDFContext.getUDFContext();
    UDFContext.setUdfContext(frontEnd.clone());
    boolean succeeded;
    try {
      succeeded = job.waitForCompletion(false);
    } finally {
      UDFContext.setUdfContext(frontEnd);
    }
    for (POStore store : stores.stream().filter(store -> !store.isTmpStore()).toList()) {
      String location = store.getSFile().getFileName();
      Job unsubmitted = Job.getInstance(job.getConfiguration());
      if (succeeded) {
        store.getStoreFunc().cleanupOnSuccess(location, unsubmitted);
      } else {
        store.getStoreFunc().cleanupOnFailure(location, unsubmitted);
      }
    }
    if (!succeeded) {
      throw new JobException(job);
    }
  }

  /** A job that failed. Its cause is what the task threw. */
  static final class JobException extends ExecException {
    private static final long serialVersionUID = 1L;

    JobException(Job job) {
      super("A job failed", Lease.of(job.getConfiguration()).takeTaskFailure().orElse(null));
    }
  }

  @Override
  public void explain(
      PhysicalPlan plan, PigContext pig, PrintStream out, String format, boolean verbose)
      throws IOException {
    COMPILER.explain(plan, pig, out, format, verbose);
  }

  /** Closing the test's lease is what stops its jobs. */
  @Override
  public void kill() {}

  @Override
  public void killJob(String id, Configuration conf) {}
}
