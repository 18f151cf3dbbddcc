package dev.skep.hadoop.internal.job;

import org.apache.hadoop.yarn.util.ResourceCalculatorProcessTree;

/** Reports no use of CPU or memory. Hadoop's own would read all of /proc thrice for each task. */
public final class UnmeasuredProcess extends ResourceCalculatorProcessTree {
  public UnmeasuredProcess(String pid) {
    super(pid);
  }

  @Override
  public void updateProcessTree() {}

  @Override
  public String getProcessTreeDump() {
    return "";
  }

  @Override
  public boolean checkPidPgrpidForMatch() {
    return true;
  }
}
