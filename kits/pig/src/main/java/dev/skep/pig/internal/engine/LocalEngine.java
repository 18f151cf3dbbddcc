package dev.skep.pig.internal.engine;

import java.util.UUID;
import org.apache.hadoop.mapred.JobConf;
import org.apache.pig.ExecType;
import org.apache.pig.backend.executionengine.ExecutionEngine;
import org.apache.pig.backend.hadoop.executionengine.HExecutionEngine;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.LocalExecType;
import org.apache.pig.impl.PigContext;
import org.apache.pig.tools.pigstats.EmptyPigStats;
import org.apache.pig.tools.pigstats.PigStats;
import org.apache.pig.tools.pigstats.ScriptState;
import org.apache.pig.tools.pigstats.mapreduce.MRScriptState;

/** Pig's local mode, with a launcher that does not sleep. */
final class LocalEngine extends HExecutionEngine {

  static final ExecType TYPE = new Type();

  private LocalEngine(PigContext pig) {
    super(pig);
    launcher = new DirectLauncher();
  }

  /**
   * A script's SET changes nothing that keeps it inside the test. Scripts for a cluster often set
   * such things, and no row depends on them, so they are passed over and not refused.
   */
  @Override
  public void setProperty(String name, String value) {
    if (!PigProperties.isFixed(name, pigContext.getProperties())) {
      super.setProperty(name, value);
    }
  }

  /** The context's properties hold Hadoop's defaults already, so their XML is not read again. */
  @Override
  public JobConf getLocalConf() {
    return new JobConf(false);
  }

  @Override
  public JobConf getS3Conf() {
    return new JobConf(false);
  }

  @Override
  public ScriptState instantiateScriptState() {
    ScriptState state = new MRScriptState(UUID.randomUUID().toString());
    state.setPigContext(pigContext);
    return state;
  }

  @Override
  public PigStats instantiatePigStats() {
    return new EmptyPigStats();
  }

  private static final class Type extends LocalExecType {
    private static final long serialVersionUID = 1L;

    @Override
    public ExecutionEngine getExecutionEngine(PigContext pig) {
      return new LocalEngine(pig);
    }
  }
}
