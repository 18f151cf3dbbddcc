package dev.skep.yaml.internal.junit;

import dev.skep.internal.hive.HiveVersion;
import org.junit.platform.engine.EngineDiscoveryRequest;
import org.junit.platform.engine.EngineExecutionListener;
import org.junit.platform.engine.ExecutionRequest;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestEngine;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.reporting.ReportEntry;
import org.junit.platform.engine.support.descriptor.EngineDescriptor;

/** Runs YAML tests on the JUnit Platform. It is public for {@link java.util.ServiceLoader}. */
public final class YamlEngine implements TestEngine {

  @Override
  public String getId() {
    return "skep";
  }

  @Override
  public TestDescriptor discover(EngineDiscoveryRequest request, UniqueId id) {
    EngineDescriptor engine = new EngineDescriptor(id, "Skep");
    new Discovery(engine).select(request);
    return engine;
  }

  @Override
  public void execute(ExecutionRequest request) {
    execute(request.getRootTestDescriptor(), request.getEngineExecutionListener());
  }

  private static void execute(TestDescriptor descriptor, EngineExecutionListener listener) {
    if (descriptor instanceof SingleTest leaf && leaf.skip() != null) {
      listener.executionSkipped(leaf, leaf.skip());
      return;
    }
    listener.executionStarted(descriptor);
    if (descriptor instanceof TestGroup) {
      publishHive(descriptor, listener);
    }
    descriptor.getChildren().forEach(child -> execute(child, listener));
    listener.executionFinished(
        descriptor,
        descriptor instanceof SingleTest leaf ? leaf.run() : TestExecutionResult.successful());
  }

  private static void publishHive(TestDescriptor group, EngineExecutionListener listener) {
    try {
      listener.reportingEntryPublished(
          group, ReportEntry.from("hive", HiveVersion.installed().release()));
    } catch (IllegalStateException e) {
      // The class path has no usable Hive. Each test fails with that message.
    }
  }
}
