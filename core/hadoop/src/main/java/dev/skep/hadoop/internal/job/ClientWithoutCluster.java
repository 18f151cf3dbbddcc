package dev.skep.hadoop.internal.job;

import org.apache.hadoop.io.Text;
import org.apache.hadoop.ipc.ProtocolSignature;
import org.apache.hadoop.mapreduce.Cluster.JobTrackerStatus;
import org.apache.hadoop.mapreduce.ClusterMetrics;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.QueueAclsInfo;
import org.apache.hadoop.mapreduce.QueueInfo;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskTrackerInfo;
import org.apache.hadoop.mapreduce.protocol.ClientProtocol;
import org.apache.hadoop.mapreduce.security.token.delegation.DelegationTokenIdentifier;
import org.apache.hadoop.mapreduce.v2.LogParams;
import org.apache.hadoop.security.token.Token;
import org.jspecify.annotations.Nullable;

/**
 * The answers of a cluster that has no nodes, queues, tokens or history, and whose jobs have ended
 * by the time a client can refer to them.
 */
abstract class ClientWithoutCluster implements ClientProtocol {
  @Override
  public long getProtocolVersion(String protocol, long clientVersion) {
    return versionID;
  }

  @Override
  public ProtocolSignature getProtocolSignature(String protocol, long version, int methodsHash) {
    return new ProtocolSignature(versionID, null);
  }

  @Override
  public ClusterMetrics getClusterMetrics() {
    return new ClusterMetrics(0, 0, 0, 0, 0, 0, 1, 1, 0, 1, 0, 0);
  }

  @Override
  public JobTrackerStatus getJobTrackerStatus() {
    return JobTrackerStatus.RUNNING;
  }

  @Override
  public long getTaskTrackerExpiryInterval() {
    return 0;
  }

  @Override
  public TaskTrackerInfo[] getActiveTrackers() {
    return new TaskTrackerInfo[0];
  }

  @Override
  public TaskTrackerInfo[] getBlacklistedTrackers() {
    return new TaskTrackerInfo[0];
  }

  @Override
  public String getFilesystemName() {
    return "file:///";
  }

  @Override
  public @Nullable String getJobHistoryDir() {
    return null;
  }

  @Override
  public QueueInfo[] getQueues() {
    return new QueueInfo[0];
  }

  @Override
  public QueueInfo[] getRootQueues() {
    return getQueues();
  }

  @Override
  public QueueInfo[] getChildQueues(String queue) {
    return getQueues();
  }

  @Override
  public @Nullable QueueInfo getQueue(String queue) {
    return null;
  }

  @Override
  public QueueAclsInfo[] getQueueAclsForCurrentUser() {
    return new QueueAclsInfo[0];
  }

  @Override
  public @Nullable Token<DelegationTokenIdentifier> getDelegationToken(Text renewer) {
    return null;
  }

  @Override
  public long renewDelegationToken(Token<DelegationTokenIdentifier> token) {
    return 0;
  }

  @Override
  public void cancelDelegationToken(Token<DelegationTokenIdentifier> token) {}

  @Override
  public void killJob(JobID job) {}

  @Override
  public boolean killTask(TaskAttemptID task, boolean shouldFail) {
    return false;
  }

  @Override
  public void setJobPriority(JobID job, String priority) {}

  @Override
  public LogParams getLogFileParams(JobID job, TaskAttemptID task) {
    throw new UnsupportedOperationException("Tasks write to the log of the JVM that runs them");
  }
}
